% Control predicates. The compiler builds most of them into clauses, so these definitions serve
% when they are called as goals. The file ends with the helpers that the kernel calls.

:- module(control, [
    true/0, otherwise/0, fail/0, false/0, (!)/0, repeat/0,
    once/1, ignore/1, not/1, forall/2, findall/3, findall/4,
    setup_call_cleanup/3, call_cleanup/2,
    '$try'/2, '$clean_up'/2, '$wake'/2, '$unifiable'/4,
    '$each_argument'/3, '$count_from'/3, '$for_each'/4
]).

:- meta_predicate
    once(0), ignore(0), not(0), forall(0, 0), findall(?, 0, -), findall(?, 0, -, ?),
    setup_call_cleanup(0, 0, 0), call_cleanup(0, 0).

%! true
%! otherwise
%  This always holds.
true.
otherwise.

%! fail
%! false
%  This never holds.
fail :- fail.
false :- fail.

%! !
%  The clause commits to the choices that it has made so far.
!.

%! repeat
%  This holds again each time that it is retried.
repeat.
repeat :- repeat.

%! once(:Goal)
%  Goal holds, and only its first answer counts.
once(Goal) :- Goal, !.

%! ignore(:Goal)
%  Goal is tried once, and may fail.
ignore(Goal) :- ( Goal -> true ; true ).

%! not(:Goal)
%  Goal cannot be proved.
not(Goal) :- \+ Goal.

%! forall(:Condition, :Goal)
%  Goal holds for every answer of Condition.
forall(Condition, Goal) :- \+ ( Condition, \+ Goal ).

%! findall(?Template, :Goal, -List)
%! findall(?Template, :Goal, -List, ?Tail)
%  List has a Template for each answer of Goal.
findall(Template, Goal, List) :- findall(Template, Goal, List).

findall(Template, Goal, List, Tail) :-
    '$open_bag',
    \+ ( Goal, '$add_to_bag'(Template) ),
    '$close_bag'(List, Tail).

%! setup_call_cleanup(:Setup, :Goal, :Cleanup)
%  Cleanup runs when Goal is finished with, however that comes about, provided that Setup held.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    once(Setup),
    '$body'(Cleanup, Module, Handler),
    '$arm_cleanup'(Module:Handler, Barrier),
    Goal,
    '$exit_cleanup'(Barrier).

%! call_cleanup(:Goal, :Cleanup)
%  Cleanup runs when Goal is finished with, however that comes about.
call_cleanup(Goal, Cleanup) :- setup_call_cleanup(true, Goal, Cleanup).


% The goal of catch/3.
'$try'(Goal, Exited) :- Goal, '$exit_catch'(Exited).

% A clean-up handler, and what to do after it. An exception already under way outranks its own.
'$clean_up'(Handler, Then) :-
    (   Then \= throw(_),
        Then \== '$abort'
    ->  ignore(Handler)
    ;   ignore(catch(Handler, _, true))
    ),
    (   Then == exit
    ->  true
    ;   call(system:Then)
    ).

% The goals of each variable that was bound, which stand latest first.
'$wake'([], Then) :- call(system:Then).
'$wake'([Goals|More], Then) :- oldest_first(Goals), '$wake'(More, Then).

oldest_first([]).
oldest_first([Goal|Older]) :- oldest_first(Older), Goal.

% \=/2, once goals may wait on its variables.
'$unifiable'(Left, Right, Outcome, Then) :-
    (   \+ Left = Right
    ->  Outcome = false
    ;   Outcome = true
    ),
    call(system:Then).

% arg/3 for every argument in turn.
'$each_argument'(Number, Term, Argument) :-
    compound_name_arity(Term, _, Arity),
    between(1, Arity, Number),
    arg(Number, Term, Argument).

% A builtin that goes through the values of one of its arguments.
'$for_each'(Low, High, Number, Goal) :- between(Low, High, Number), Goal.

% between/3 beyond small integers.
'$count_from'(Low, High, Number) :-
    integer_for_between(Low),
    (   ( High == inf ; High == infinite )
    ->  Limit = inf
    ;   integer_for_between(High),
        Limit = High
    ),
    (   var(Number)
    ->  count(Low, Limit, Number)
    ;   integer_for_between(Number),
        Number >= Low,
        ( Limit == inf -> true ; Number =< Limit )
    ).

integer_for_between(Term) :-
    (   integer(Term)
    ->  true
    ;   throw(error(type_error(integer, Term), context(system:between/3, _)))
    ).

count(Low, High, Number) :-
    (   Low == High
    ->  Number = Low
    ;   ( High == inf ; Low < High )
    ->  (   Number = Low
        ;   Next is Low + 1,
            count(Next, High, Number)
        )
    ).
