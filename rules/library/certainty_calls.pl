% How certainty_interpreter.pl calls builtins, meta-predicates and plain rules on the machine, and
% how the machine hands back a goal that turns out to need a question or a certainty factor.

:- module(certainty_calls, [
    '$run_plain'/4, '$run_meta'/5, '$entered'/3, '$inside'/1, '$new_context'/3
]).

'$new_context'(Voice, Recording, c(Shared, [], Voice, real, true, none)) :-
    '$threshold'(Threshold),
    '$new_memo'(Memo),
    Shared = shared(Memo, Threshold, Recording).

'$run_plain'(Way, Goal, c(shared(_, _, Recording), Chain, _, real, _, _), r(1.0, [], Steps)) :- !,
    (   Way == builtin
    ->  catch(Goal, error(Formal, Culprit), blame(error(Formal, Culprit), Goal, Chain)),
        Steps = [builtin(Goal)]
    ;   Recording == true
    ->  '$record'(Goal, Proof),
        Steps = [Proof]
    ;   call(Goal),
        Steps = []
    ).
'$run_plain'(_, Goal, Context, Result) :-
    arg(4, Context, supposed(Questions, _)),
    (   '$harmless'(Goal, Questions, Answers)
    ->  member(Goal, Answers),
        Result = r(1.0, [], [])
    ;   '$passed_over'(Goal, [], Context, Result)
    ).

blame(Error, Goal, Chain) :-
    ( memberchk(rule(Head, About, _), Chain) -> '$blame'(Error, Goal, Head, About) ; throw(Error) ).

'$run_meta'(Goal, Module, _, Context, Result) :-
    ( Goal = (\+ Negated) ; Goal = not(Negated) ; Goal = tnot(Negated) ),
    !,
    \+ \+ '$body'(Module:Negated, _, _),
    (   '$tested'(Module:Negated, [], Context, r(_, Doubts, _))
    ->  Doubts \== [],
        assumed(Doubts, [], Result)
    ;   '$denial'(Module:Negated, Context, Result)
    ).
'$run_meta'(once(Goal), Module, _, Context, Result) :- !,
    '$weigh'(Module:(Goal -> true), Context, Result).
'$run_meta'(ignore(Goal), Module, _, Context, Result) :- !,
    '$weigh'(Module:(Goal -> true ; true), Context, Result).
'$run_meta'(catch(Goal, Catcher, Recovery), Module, _, Context, Result) :- !,
    catch(
        '$weigh'(Module:Goal, Context, Result),
        Catcher,
        '$weigh'(Module:Recovery, Context, Result)
    ).
'$run_meta'(forall(If, Then), Module, _, Outer, Result) :- !,
    new_notes(Notes),
    apart(Outer, Context),
    \+ ( '$weigh'(Module:If, Context, Case), is_exception(Case, Module:Then, Context, Notes) ),
    (   arg(2, Notes, [])
    ->  gathered(Module:forall(If, Then), Notes, Result)
    ;   arg(2, Notes, Doubts),
        assumed(Doubts, [], Result)
    ).
'$run_meta'(Call, Outer, _, Context, Result) :-
    Call =.. [call, Closure|Extra],
    strip_module(Outer:Closure, Module, Plain),
    callable(Plain),
    Plain \= _:_,
    !,
    Plain =.. Given,
    append(Given, Extra, Parts),
    Goal =.. Parts,
    '$weigh'(Module:Goal, Context, Result).
'$run_meta'(Goal, Module, _, Context, Result) :-
    arg(4, Context, supposed(Questions, _)),
    !,
    '$spoil'(Module:Goal, Questions),
    '$passed_over'(Goal, [], Context, Result).
% What a builtin makes of its goals is not known here, so one doubt among them is enough.
'$run_meta'(Goal, Module, Marks, Outer, Result) :-
    Goal =.. [Name|Arguments],
    wrap_each(Marks, Arguments, Module, Wrapped),
    Call =.. [Name|Wrapped],
    new_notes(Notes),
    apart(Outer, Context),
    ( nb_current('$weighing', Above), Above \== [] -> true ; Above = [], '$forget_tables' ),
    (   b_setval('$weighing', Context-Notes),
        call(Module:Call),
        b_setval('$weighing', Above),
        arg(2, Notes, []),
        gathered(Module:Goal, Notes, Result)
    ;   arg(2, Notes, Doubts),
        Doubts \== [],
        assumed(Doubts, Goal, Result)
    ).

assumed(Doubts, Vague, r(1.0, [d(assumed, Questions, Vague)], [])) :-
    '$doubted'(Doubts, Questions).

apart(c(Shared, Chain, Outer, Trust, _, _), Context) :-
    Context = c(Shared, [wall(gathering)|Chain], Voice, Trust, counting, none),
    ( Outer == asks -> Voice = insists ; Voice = Outer ).

% A case in doubt matters only if the consequence may fail for it.
is_exception(r(Certainty, Doubts, Steps), Then, Context, Notes) :-
    (   '$tested'(Then, Doubts, Context, Result)
    ->  note(Notes, r(Certainty, [], Steps)),
        note(Notes, Result),
        fail
    ;   Doubts \== []
    ->  note(Notes, r(Certainty, Doubts, Steps)),
        fail
    ;   true
    ).

wrap_each([], Arguments, _, Arguments).
wrap_each([Mark|Marks], [Argument|Arguments], Module, [Wrapped|Others]) :-
    ( ( Mark == 0 ; Mark == (^) ) -> wrap(Argument, Module, Wrapped) ; Wrapped = Argument ),
    wrap_each(Marks, Arguments, Module, Others).

wrap(Goal, Outer, Wrapped) :-
    strip_module(Outer:Goal, Module, Plain),
    (   nonvar(Plain),
        Plain = Variables^Inner
    ->  Wrapped = Variables^Rest,
        wrap(Inner, Module, Rest)
    ;   Wrapped = system:'$inside'(Module:Plain)
    ).

% Notes have the least certainty, the doubts, and the first hundred steps, the latest first.
new_notes(Notes) :- duplicate_term(notes(1.0, [], 0, []), Notes).

note(Notes, r(Certainty, [], Steps)) :- !,
    ( arg(1, Notes, Least), Certainty < Least -> nb_setarg(1, Notes, Certainty) ; true ),
    forall(member(Step, Steps), note_step(Notes, Step)).
note(Notes, r(_, Doubts, _)) :-
    arg(2, Notes, Earlier),
    append(Earlier, Doubts, All),
    '$doubted'(All, Questions),
    nb_setarg(2, Notes, [d(assumed, Questions, [])]).

note_step(Notes, Step) :-
    Notes = notes(_, _, Before, Noted),
    Count is Before + 1,
    nb_setarg(3, Notes, Count),
    (   Count =< 100
    ->  '$keep_step'(Step, Kept),
        nb_setarg(4, Notes, [Kept|Noted])
    ;   true
    ).

gathered(Goal, notes(Certainty, _, Count, Noted), r(Certainty, [], [Step])) :-
    LeftOut is max(0, Count - 100),
    reverse(Noted, Steps),
    Step = gathered(Goal, LeftOut, Steps).

'$inside'(Goal) :- '$explained'('$entered'(Goal, Recording, Steps), Recording, Steps).

% The machine has come to Goal, from a builtin that was run above or from an ordinary query.
'$entered'(Goal, Recording, Steps) :-
    (   nb_current('$weighing', Context-Notes)
    ->  '$weigh'(Goal, Context, Result),
        note(Notes, Result)
    ;   '$voice'(Voice),
        '$new_context'(Voice, Recording, Context),
        '$weigh'(Goal, Context, Result)
    ),
    Result = r(_, [], Steps).
