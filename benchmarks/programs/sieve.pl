% The sieve of Eratosthenes in the database: assert, retract and lookups on changing facts.

:- dynamic candidate/1, prime/1.

rounds(10).
size(20000).

work(Size, Count-Largest) :-
    sieve(Size),
    findall(Prime, prime(Prime), Primes),
    length(Primes, Count),
    final(Primes, Largest).

sieve(Limit) :-
    retractall(prime(_)),
    forall(between(2, Limit, Number), assertz(candidate(Number))),
    sift(2, Limit).

sift(Number, Limit) :-
    Number > Limit,
    !.
sift(Number, Limit) :-
    (   retract(candidate(Number))
    ->  assertz(prime(Number)),
        Square is Number * Number,
        strike(Square, Number, Limit)
    ;   true
    ),
    Next is Number + 1,
    sift(Next, Limit).

strike(Multiple, _, Limit) :-
    Multiple > Limit,
    !.
strike(Multiple, Step, Limit) :-
    retractall(candidate(Multiple)),
    Next is Multiple + Step,
    strike(Next, Step, Limit).

final([Item], Item) :- !.
final([_|Items], Item) :-
    final(Items, Item).
