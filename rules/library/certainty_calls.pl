% How certainty_interpreter.pl has the machine run plain goals and meta-predicates, and how the
% machine hands back a goal that turns out to need a question or a certainty factor.

:- module(certainty_calls, [
    '$inside'/1, '$run_plain'/4, '$run_meta'/5, '$passed_over'/2, '$unless_limit'/1
]).

% The machine has come to Goal, from a builtin that was run below or from an ordinary query. The
% queries of a why-not take a question that has no answer to fail.
'$inside'(Goal) :-
    (   nb_current('$weighing', Context-Least)
    ->  '$condition'(Before, Before),
        '$weigh'(Goal, Context, Result),
        note_answer(Result, Before, Least)
    ;   '$voice'(Voice),
        '$new_context'(Voice, [], Context),
        '$condition'(Before, Before),
        Goal = Module:Plain,
        '$weigh_call'(Plain, Module, reported, Context, _),
        ( Voice == none -> true ; '$condition'(After, After), After == Before )
    ).

% A goal that cannot be run may hold, for values that nobody knows. The machine itself passes over
% a comparison of unknown values, and remembers their cells.
'$passed_over'(Goal, r(1.0, none, exact)) :-
    '$condition'(Now, Now),
    (   '$has_unknown'(Goal)
    ->  compare(=, Goal, Goal)
    ;   '$guess'([Now], Guess),
        '$assume'(Guess),
        '$vague'(Goal, Guess)
    ),
    '$note_doubtful'(goal(Goal, [])).

% Looking ahead, a goal with unknown values is not worth running.
'$run_plain'(_, Goal, Context, Result) :-
    arg(3, Context, ahead),
    '$has_unknown'(Goal),
    !,
    '$passed_over'(Goal, Result).
'$run_plain'(Way, Goal, c(_, Chain, _, Depth, _, _), Result) :-
    '$condition'(Before, Before),
    (   Depth > 0
    ->  supposed(Goal, Goal)
    ;   Way == builtin
    ->  catch(Goal, error(Formal, Culprit), blame(error(Formal, Culprit), Goal, Chain))
    ;   call(Goal)
    ),
    '$doubt_since'(Before, Doubt),
    Result = r(1.0, Doubt, exact).

blame(Error, Goal, Chain) :-
    ( memberchk(rule(Head, About, _), Chain) -> '$blame'(Error, Goal, Head, About) ; throw(Error) ).

% Under a condition, a goal that meets an error or goes on too long is passed over.
supposed(Goal, Call) :-
    duplicate_term(ending(natural), Ending),
    (   '$level'(Cut),
        catch(watched(Call), Ball, give_up(Ball, Ending)),
        (   '$may_suppose'(0)
        ->  true
        ;   '$condition'(_, 0),
            '$cut'(Cut),
            give_up(error(too_long, _), Ending)
        )
    ;   Ending = ending(early),
        '$passed_over'(Goal, _)
    ).

watched(Call) :-
    ( '$watch'(true) ; '$watch'(false), fail ),
    Call,
    ( '$watch'(false) ; '$watch'(true), fail ).

give_up(Ball, Ending) :-
    '$watch'(false),
    ( ( '$has_unknown'(Ball) ; Ball = error(_, _) ) -> '$unless_limit'(Ball) ; throw(Ball) ),
    '$keep_arg'(1, Ending, early),
    fail.

'$unless_limit'(Ball) :-
    ( \+ '$has_unknown'(Ball), Ball = error(resource_error(_), _) -> throw(Ball) ; true ).

'$run_meta'(Goal, Module, _, Context, Result) :-
    same_goal(Goal, Module, Other),
    !,
    '$weigh'(Other, Context, Result).
'$run_meta'(Goal, Module, _, Context, Result) :-
    arg(3, Context, ahead),
    Goal \= forall(_, _),
    !,
    '$passed_over'(Module:Goal, Result).
'$run_meta'(Goal, Module, Marks, Context, r(Certainty, Doubt, Slack)) :-
    '$condition'(Before, Before),
    duplicate_term(least(1.0, exact), Least),
    Call = gathered(Goal, Module, Marks, Context, Least),
    ( arg(4, Context, 0) -> Run = Call ; Run = supposed(Module:Goal, Call) ),
    ( is_reported(Goal, Context) -> firm_or_unknown(Module:Goal, Run) ; call(Run) ),
    Least = least(Certainty, Slack),
    '$doubt_since'(Before, Doubt).

same_goal(not(Goal), Module, Module:(\+ Goal)).
same_goal(tnot(Goal), Module, Module:(\+ Goal)).
same_goal(ignore(Goal), Module, Module:(Goal -> true ; true)).
same_goal(Call, Outer, Module:Goal) :-
    Call =.. [call, Closure|Extra],
    strip_module(Outer:Closure, Module, Plain),
    \+ '$has_unknown'(Plain-Extra),
    callable(Plain),
    Plain \= _:_,
    Plain =.. Given,
    append(Given, Extra, Parts),
    Goal =.. Parts.

% A builtin that runs goals is as certain as the least certain of their answers. Its step shows the
% goal as it was written.
gathered(Goal, Module, Marks, c(Shared, Chain, Outer, Depth, _, _), Least) :-
    ( Goal = forall(If, Then) -> Same = forall(If, once(Then)) ; Same = Goal ),
    Same =.. [Name|Arguments],
    wrap_each(Marks, Arguments, Module, Wrapped),
    Call =.. [Name|Wrapped],
    '$insisting'(Outer, Voice),
    ( nb_current('$weighing', Above), Above \== [] -> true ; Above = [], '$forget_tables' ),
    b_setval('$weighing', c(Shared, [wall(gathering)|Chain], Voice, Depth, counting, none)-Least),
    call(Module:Call),
    b_setval('$weighing', Above),
    '$log'(Log, Log),
    (   Log = ['$call'(Steps, _, Predicate)|Older]
    ->  '$log'(_, ['$call'(Steps, Goal, Predicate)|Older])
    ;   true
    ).

% An answer in doubt may not be among them after all, which would leave the whole surer.
note_answer(r(Certainty, _, Slack), Before, Least) :-
    '$condition'(Now, Now),
    ( arg(1, Least, Old), Certainty < Old -> '$keep_arg'(1, Least, Certainty) ; true ),
    (   Slack \== exact
    ->  '$keep_arg'(2, Least, Slack)
    ;   Certainty < 1.0,
        Now \== Before
    ->  '$slack'(Now, Own),
        ( Own == exact -> true ; '$keep_arg'(2, Least, Own) )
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

% A count or a list that is itself part of a conclusion is one unknown value if it is in doubt, so
% that an interview does not list every value that it could have.
is_reported(Goal, c(shared(_, _, _, Reported), _, _, _, _, _)) :-
    term_variables(Reported, Wanted),
    term_variables(Goal, Own),
    member(Variable, Wanted),
    member(Other, Own),
    Variable == Other,
    !.

firm_or_unknown(Goal, Run) :-
    '$condition'(Entry, Entry),
    duplicate_term(doubts([]), Doubts),
    (   call(Run),
        '$condition'(Now, Now),
        ( Now == Entry -> true ; arg(1, Doubts, Older), '$keep_arg'(1, Doubts, [Now|Older]), fail )
    ;   Doubts = doubts([Latest|Older]),
        '$guess'([Latest|Older], Guess),
        '$assume'(Guess),
        '$vague'(Goal, Guess),
        '$note_doubtful'(goal(Goal, []))
    ).
