% Aggregation: the count, sum, maximum or other summary of the answers of a goal.
%
% An operation is count, sum(Expression), max(Expression), min(Expression), bag(Term), set(Term),
% max(Expression, Witness) or min(Expression, Witness), or a term whose arguments are operations.

:- module(aggregate, [
    aggregate_all/3, aggregate_all/4, aggregate/3, aggregate/4, foreach/2, '$instances'/3
]).

:- meta_predicate
    aggregate_all(?, 0, -), aggregate_all(?, ?, 0, -), aggregate(?, ^, -), aggregate(?, ?, ^, -),
    foreach(0, 0).

%! aggregate_all(+Operation, :Goal, -Result)
%  Result is the count, sum, max, min, bag or set of the answers of Goal, as Operation says.
aggregate_all(Operation, _, _) :- var(Operation), !, instantiation_error(Operation).
aggregate_all(count, Goal, Count) :- '$count_rows'(Goal, Rows), !, Count = Rows.
aggregate_all(Operation, Goal, Result) :- '$may_be_unknown', !,  % a running total cannot be in doubt
    from_list(Operation, Goal, Result).
aggregate_all(count, Goal, Count) :- !,
    duplicate_term(total(0), Total),
    \+ ( '$counted'(Goal, Total), Goal, '$tally'(Total) ),
    arg(1, Total, Count).
aggregate_all(sum(Value), Goal, Sum) :- !,
    duplicate_term(total(0), Total),
    \+ ( Goal, arg(1, Total, Before), After is Before + Value, nb_setarg(1, Total, After), fail ),
    arg(1, Total, Sum).
aggregate_all(bag(Term), Goal, Bag) :- !,
    findall(Term, Goal, Bag).
aggregate_all(Operation, Goal, Result) :- extreme(Operation, Value, Witness), !,
    duplicate_term(best(none), Best),
    '$level'(Start),
    \+ ( Goal, '$ignore_repeats'(Start, []), arg(1, Best, Old),
         improved(Operation, Old, Value-Witness, New), nb_setarg(1, Best, New), fail ),
    arg(1, Best, Found),
    winner(Operation, Found, Result).
aggregate_all(Operation, Goal, Result) :-
    from_list(Operation, Goal, Result).

from_list(Operation, Goal, Result) :-
    gathered(Operation, Template),
    ( ( Operation = set(_) ; extreme(Operation, _, _) ) -> Kind = set ; Kind = bag ),
    '$gather'(Kind, Template, Goal, Answers),
    result(Operation, Answers, Result).

%! aggregate_all(+Operation, ?Discriminator, :Goal, -Result)
%  Result sums up Goal as Operation says, counting answers with the same Discriminator once.
aggregate_all(Operation, Discriminator, Goal, Result) :-
    gathered(Operation, Template),
    '$gather'(set, Discriminator-Template, Goal, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Answers),
    result(Operation, Answers, Result).

%! aggregate(+Operation, :Goal, -Result)
%  Result sums up Goal as Operation says, once for each value of its other variables.
aggregate(Operation, Goal, Result) :-
    gathered(Operation, Template),
    bagof(Template, Goal, Answers),
    result(Operation, Answers, Result).

%! aggregate(+Operation, ?Discriminator, :Goal, -Result)
%  Result is what aggregate/3 gives for Operation and Goal, counting each Discriminator once.
aggregate(Operation, Discriminator, Goal, Result) :-
    gathered(Operation, Template),
    setof(Discriminator-Template, Goal, Pairs),
    pairs_values(Pairs, Answers),
    result(Operation, Answers, Result).

% Template is what an operation needs from each answer.
gathered(Operation, Template) :-
    must_be(callable, Operation),
    (   simple(Operation, Template)
    ->  true
    ;   compound(Operation)
    ->  compound_name_arguments(Operation, _, Operations),
        maplist(part, Operations, Template)
    ;   domain_error(aggregate_template, Operation)
    ).

part(Operation, Template) :-
    must_be(nonvar, Operation),
    ( simple(Operation, Template) -> true ; domain_error(aggregate_template, Operation) ).

simple(count, 1).
simple(sum(Value), Value).
simple(bag(Term), Term).
simple(set(Term), Term).
simple(Operation, Value-Witness) :- extreme(Operation, Value, Witness).

extreme(max(Value), Value, []).
extreme(min(Value), Value, []).
extreme(max(Value, Witness), Value, Witness).
extreme(min(Value, Witness), Value, Witness).

result(count, Answers, Count) :- !, length(Answers, Count).
result(sum(_), Answers, Sum) :- !, sum_list(Answers, Sum).
result(bag(_), Answers, Bag) :- !, Bag = Answers.
result(set(_), Answers, Set) :- !, sort(Answers, Set).
result(Operation, Answers, Result) :- extreme(Operation, _, _), !,
    (   '$has_unknown'(Answers)
    ->  partition(is_open, Answers, Open, Known),
        ( Open = [_, _, _, _|_] -> unknown_best(Open, Best) ; best(Operation, Known, Open, Best) )
    ;   best(Operation, Answers, [], Best)
    ),
    winner(Operation, Best, Result).
result(Operation, Rows, Result) :-
    Operation =.. [Name|Operations],
    columns(Operations, Rows, Results),
    Result =.. [Name|Results].

columns([], _, []).
columns([Operation|Operations], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rests),
    result(Operation, Column, Result),
    columns(Operations, Rests, Results).

first_and_rest([First|Rest], First, Rest).

% Each unknown value may or may not be the best so far. So those come last, and only a few are tried.
best(Operation, Known, Open, Best) :-
    foldl(better(Operation), Known, none, Surest),
    foldl(better(Operation), Open, Surest, Best).

is_open(Value-_) :- '$has_unknown'(Value).

unknown_best(Open, Value-Witness) :- '$unknown_from'(Open, Value), '$unknown_from'(Open, Witness).

better(Operation, Answer, Old, Best) :-
    ( improved(Operation, Old, Answer, New) -> Best = New ; Best = Old ).

% Numbers are compared by value, and what is no expression in the standard order of terms.
improved(Operation, Old, Expression-Witness, Value-Witness) :-
    (   number(Expression)
    ->  Value = Expression
    ;   catch(Value is Expression, error(type_error(_, _), _), Value = Expression)
    ),
    (   Old = Best-_
    ->  ( functor(Operation, max, _) -> below(Best, Value) ; below(Value, Best) )
    ;   true
    ).

below(Left, Right) :- ( number(Left), number(Right) -> Left < Right ; Left @< Right ).

winner(Operation, Value-Witness, Result) :-
    ( functor(Operation, Name, 2) -> Result =.. [Name, Value, Witness] ; Result = Value ).

%! foreach(:Generator, :Goal)
%  Goal holds for all the answers of Generator together, and may bind its other variables.
foreach(Generator, Goal) :- '$instances'(Generator, Goal, Goals), maplist(call, Goals).

% Each instance of Term shares with it the variables that Generator does not have.
'$instances'(Generator, Term, Instances) :-
    term_variables(Generator, Own),
    term_variables(Own-Term, All),
    append(Own, Shared, All),
    findall(Own, Generator, Answers),
    maplist(instance_for(Own-Shared-Term, Shared), Answers, Instances).

instance_for(Pattern, Shared, Answer, Instance) :- copy_term_nat(Pattern, Answer-Shared-Instance).
