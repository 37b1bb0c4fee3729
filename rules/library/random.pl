% Random choices. Each engine has its own generator, which set_random/1 seeds.

:- module(random, [
    random/1, random/3, random_between/3, random_member/2, random_select/3,
    random_permutation/2, random_subseq/3, random_numlist/4, randseq/3, randset/3,
    maybe/0, maybe/1, maybe/2, getrand/1, setrand/1
]).

%! random(-Float)
%  Float is a random number between 0 and 1.
random(Float) :- Float is random_float.

%! random(+Low, +High, -Number)
%  Number is a random number from Low up to, but without, High. It is an integer if they both are.
random(Low, High, Number) :-
    (   integer(Low), integer(High)
    ->  Number is Low + random(High - Low)
    ;   expect(number, Low),
        expect(number, High),
        Number is Low + (High - Low) * random_float
    ).

%! random_between(+Low, +High, -Integer)
%  Integer is a random integer from Low to High.
random_between(Low, High, Integer) :-
    (   integer(Low), integer(High)
    ->  Low =< High,
        Integer is Low + random(High - Low + 1)
    ;   expect(integer, Low),
        expect(integer, High)
    ).

%! random_member(-Element, +List)
%  Element is chosen at random from List.
random_member(Element, List) :-
    list_length(List, Length),
    Length > 0,
    Place is random(Length),
    element_at(Place, List, Element).

element_at(Place, [First|Rest], Element) :-
    (   Place =:= 0
    ->  Element = First
    ;   Next is Place - 1,
        element_at(Next, Rest, Element)
    ).

%! random_select(?Element, ?List, ?Rest)
%  Element, at a random place, is what List has more than Rest.
random_select(Element, List, Rest) :-
    (   is_list(List)
    ->  list_length(List, Places)
    ;   list_length(Rest, Length),
        Places is Length + 1
    ),
    Places > 0,
    Place is random(Places),
    select_at(Place, List, Element, Rest).

select_at(Place, [First|Others], Element, Rest) :-
    (   Place =:= 0
    ->  Element = First,
        Rest = Others
    ;   Rest = [First|Later],
        Next is Place - 1,
        select_at(Next, Others, Element, Later)
    ).

%! random_permutation(?List, ?Shuffled)
%  Shuffled is List in a random order.
random_permutation(List, Shuffled) :-
    (   is_list(Shuffled), \+ is_list(List)
    ->  random_permutation(Shuffled, List)
    ;   list_length(List, Length),
        '$random_sample'(Length, Length, Keys),
        keyed(List, Keys, Pairs),
        keysort(Pairs, Sorted),
        values(Sorted, Shuffled)
    ).

keyed([], [], []).
keyed([Value|Values], [Key|Keys], [Key-Value|Pairs]) :- keyed(Values, Keys, Pairs).

values([], []).
values([_-Value|Pairs], [Value|Values]) :- values(Pairs, Values).

%! random_subseq(+List, -Chosen, -Rest)
%  Each element of List goes at random to Chosen or to Rest.
random_subseq(List, Chosen, Rest) :-
    list_length(List, _),
    deal(List, Chosen, Rest).

deal([], [], []).
deal([Element|Elements], Chosen, Rest) :-
    (   maybe
    ->  Chosen = [Element|More],
        deal(Elements, More, Rest)
    ;   Rest = [Element|More],
        deal(Elements, Chosen, More)
    ).

%! random_numlist(+Probability, +Low, +High, -List)
%  Each integer from Low to High is in List with Probability.
random_numlist(Probability, Low, High, List) :-
    findall(Integer, ( between(Low, High, Integer), maybe(Probability) ), List).

%! randseq(+Count, +High, -List)
%  List has Count different integers from 1 to High, in a random order.
randseq(Count, High, List) :- '$random_sample'(Count, High, List).

%! randset(+Count, +High, -Set)
%  Set has Count different random integers from 1 to High, in order.
randset(Count, High, Set) :-
    '$random_sample'(Count, High, List),
    sort(List, Set).

%! maybe
%  This holds half of the time.
maybe :- random(2) =:= 0.

%! maybe(+Probability)
%  This holds with Probability.
maybe(Probability) :-
    expect(number, Probability),
    (   Probability >= 0, Probability =< 1
    ->  random_float < Probability
    ;   throw(error(type_error(between(0.0, 1.0), Probability), _))
    ).

%! maybe(+Times, +Tries)
%  This holds Times out of Tries.
maybe(Times, Tries) :-
    expect(integer, Times),
    expect(integer, Tries),
    (   Times >= 0, Times =< Tries
    ->  random(Tries) < Times
    ;   throw(error(domain_error(between(0, Tries), Times), _))
    ).

%! getrand(-State)
%  The generator is in State.
getrand(State) :- random_property(state(State)).

%! setrand(+State)
%  The generator goes back to State.
setrand(State) :- set_random(state(State)).

list_length(List, Length) :-
    '$skip_list'(Length, List, Tail),
    (   Tail == []
    ->  true
    ;   var(Tail)
    ->  throw(error(instantiation_error, _))
    ;   throw(error(type_error(list, List), _))
    ).

expect(Type, Term) :-
    (   var(Term)
    ->  throw(error(instantiation_error, _))
    ;   call(Type, Term)
    ->  true
    ;   throw(error(type_error(Type, Term), _))
    ).
