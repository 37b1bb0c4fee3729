% The library's side of proofs and traces. The machine records them (see kernel/proof_log.py), and
% '$log'(Old, New) gets and sets its log.
%
% A library predicate that knows a better reason than its own search can add a '$step'(Step):
%
%     by(Head, About, Shape, Steps)    a clause gave Head; its Shape is fact or rule
%     slot(Goal, Origin, Steps)        a frame's slot, and where its value came from
%     told(Goal, Words)                an answer in an interview
%     goal(Goal, Steps)                a goal for which no one clause accounts
%     combined(Goal, [Step])           a table's value, from a derivation and the value before it
%     cases(Goal, Steps)               each step proves it for some of the unknown values
%     counted(Goal, Steps)             one count of a ranking, as a call of aggregate_all/4
%     left_out(Count)                  as the last of some steps: so many more are not shown
%     undecided(Step)                  a step that holds only for some of them
%
% Among Steps may stand those of certainty.pl, and what '$record'/2 gives.

:- module(recording, [
    '$record'/2, '$keep_step'/2, '$explained'/3, '$case'/2, '$traced'/1, '$traced'/2
]).

% Goal holds, and Proof is a small step that stands for its own steps.
'$record'(Goal, Proof) :-
    '$log'(Outer, []),
    Goal,
    '$keep_log'(Proof),
    '$log'(_, Outer).

% Kept stands for Step, and costs little to copy.
'$keep_step'(Step, Kept) :-
    '$log'(Outer, ['$step'(Step)]),
    '$keep_log'(Kept),
    '$log'(_, Outer).

% Goal finds Steps of its own if IsRecording is true, and those are all that it adds to the log.
'$explained'(Goal, IsRecording, Steps) :-
    '$log'(Outer, off),
    ( ( Outer == [] ; Outer = [_|_] ) -> IsRecording = true ; IsRecording = false ),
    Goal,
    '$log'(_, Outer),
    ( IsRecording == true -> note_each(Steps) ; true ).

note_each([]).
note_each([Step|Steps]) :- '$note'('$step'(Step)), note_each(Steps).

% An answer of Goal that the library is about to backtrack over, as findall/3 does.
'$case'(Goal, Cases) :-
    '$log'(Outer, []),
    Goal,
    '$keep_case'(Cases, Goal, Outer).

% While a goal is traced, the log is the depth of the call.
'$traced'(Goal) :- '$traced'(Goal, '$step_into'(Goal)).

'$traced'(Goal, Run) :-
    '$log'(Depth, Depth),
    ( '$port'(call, Depth, Goal) ; '$port'(fail, Depth, Goal), fail ),
    Inner is Depth + 1,
    '$log'(_, Inner),
    '$level'(Before),
    Run,
    '$level'(After),
    '$log'(_, Depth),
    '$port'(exit, Depth, Goal),
    (   Before == After
    ->  !
    ;   ( true ; '$port'(redo, Depth, Goal), fail )
    ).
