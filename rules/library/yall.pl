% Lambdas: goals with parameters and no name, as in maplist([X, Y]>>(Y is 2 * X), Numbers, Doubles).
%
% A lambda is copied before each call, so one call binds nothing for the next. The variables that
% it should share with its clause are named before a slash: {Total}/[X]>>(X < Total).

:- module(yall, [
    (>>)/2, (>>)/3, (>>)/4, (>>)/5, (>>)/6, (>>)/7, (>>)/8, (>>)/9,
    (/)/2, (/)/3, (/)/4, (/)/5, (/)/6, (/)/7, (/)/8, (/)/9,
    is_lambda/1
]).

:- meta_predicate
    '>>'(?, 0), '>>'(?, :, ?), '>>'(?, :, ?, ?), '>>'(?, :, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?),
    '>>'(?, :, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?), '>>'(?, :, ?, ?, ?, ?, ?, ?, ?),
    '/'(?, 0), '/'(?, 1, ?), '/'(?, 2, ?, ?), '/'(?, 3, ?, ?, ?), '/'(?, 4, ?, ?, ?, ?),
    '/'(?, 5, ?, ?, ?, ?, ?), '/'(?, 6, ?, ?, ?, ?, ?, ?), '/'(?, 7, ?, ?, ?, ?, ?, ?, ?).

%! >>(+Parameters, :Body)
%! >>(+Parameters, :Body, ?A)
%! >>(+Parameters, :Body, ?A, ?B)
%! >>(+Parameters, :Body, ?A, ?B, ?C)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F)
%! >>(+Parameters, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Body, once copied, holds with the arguments for Parameters. Any left over are added to it.
'>>'(Parameters, Body) :- run(Parameters, Body, []).
'>>'(Parameters, Body, A) :- run(Parameters, Body, [A]).
'>>'(Parameters, Body, A, B) :- run(Parameters, Body, [A, B]).
'>>'(Parameters, Body, A, B, C) :- run(Parameters, Body, [A, B, C]).
'>>'(Parameters, Body, A, B, C, D) :- run(Parameters, Body, [A, B, C, D]).
'>>'(Parameters, Body, A, B, C, D, E) :- run(Parameters, Body, [A, B, C, D, E]).
'>>'(Parameters, Body, A, B, C, D, E, F) :- run(Parameters, Body, [A, B, C, D, E, F]).
'>>'(Parameters, Body, A, B, C, D, E, F, G) :- run(Parameters, Body, [A, B, C, D, E, F, G]).

%! /(+Shared, :Body)
%! /(+Shared, :Body, ?A)
%! /(+Shared, :Body, ?A, ?B)
%! /(+Shared, :Body, ?A, ?B, ?C)
%! /(+Shared, :Body, ?A, ?B, ?C, ?D)
%! /(+Shared, :Body, ?A, ?B, ?C, ?D, ?E)
%! /(+Shared, :Body, ?A, ?B, ?C, ?D, ?E, ?F)
%! /(+Shared, :Body, ?A, ?B, ?C, ?D, ?E, ?F, ?G)
%  Body holds in a copy that shares only the variables of Shared.
'/'(Shared, Body) :- copy(Shared, Body, Copy), call(Copy).
'/'(Shared, Body, A) :- copy(Shared, Body, Copy), call(Copy, A).
'/'(Shared, Body, A, B) :- copy(Shared, Body, Copy), call(Copy, A, B).
'/'(Shared, Body, A, B, C) :- copy(Shared, Body, Copy), call(Copy, A, B, C).
'/'(Shared, Body, A, B, C, D) :- copy(Shared, Body, Copy), call(Copy, A, B, C, D).
'/'(Shared, Body, A, B, C, D, E) :- copy(Shared, Body, Copy), call(Copy, A, B, C, D, E).
'/'(Shared, Body, A, B, C, D, E, F) :- copy(Shared, Body, Copy), call(Copy, A, B, C, D, E, F).
'/'(Shared, Body, A, B, C, D, E, F, G) :- copy(Shared, Body, Copy), call(Copy, A, B, C, D, E, F, G).

run(Head, Body, Arguments) :-
    (   nonvar(Head),
        Head = Shared/Parameters
    ->  copy(Shared, Parameters-Body, Fresh-Goal)
    ;   copy_term_nat(Head-Body, Fresh-Goal)
    ),
    (   is_list(Fresh)
    ->  bind(Fresh, Arguments, Goal, Head>>Body)
    ;   must_be(list, Fresh)
    ).

copy(Shared, Term, Copy) :- copy_term_nat(Shared-Term, Shared-Copy).

bind([], Extra, Goal, _) :- ( Extra == [] -> call(Goal) ; apply(Goal, Extra) ).
bind([Parameter|Parameters], Arguments, Goal, Lambda) :-
    (   Arguments = [Argument|Rest]
    ->  Parameter = Argument,
        bind(Parameters, Rest, Goal, Lambda)
    ;   domain_error(lambda_parameters, Lambda)
    ).

%! is_lambda(@Term)
%  Term is a lambda, written Parameters>>Body.
is_lambda(Term) :-
    nonvar(Term),
    Term = (Head>>Body),
    ( nonvar(Head), Head = _/Parameters -> is_list(Parameters) ; is_list(Head) ),
    callable(Body).
