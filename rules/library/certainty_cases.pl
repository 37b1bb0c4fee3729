% Choosing the surest among the proofs of one goal, for certainty_interpreter.pl.
%
% Search is a goal that gives a result in one more argument. A proof is firm if it holds under the
% condition that the search began with, its Entry. The proofs so far are best(Firm, Doubtful), each
% of which is none or case(Condition, Result, Steps).

:- module(certainty_cases, [
    '$surest'/3, '$first_firm'/3, '$surest_of_each'/3, '$best_cases'/2, '$firm_case'/3, '$slack'/2,
    '$new_memo'/1, '$memo'/3, '$keep_arg'/3,
    '$open_step'/1, '$close_step'/2, '$note_each'/1, '$note_doubtful'/1
]).

% The search ends at a proof that is firm and certain.
'$surest'(Goal, Search, Result) :- surest(Goal, Search, 1.0, Result).

'$first_firm'(Goal, Search, Result) :- surest(Goal, Search, 0.0, Result).

surest(Goal, Search, Enough, Result) :-
    '$condition'(Entry, Entry),
    duplicate_term(best(none, none), Best),
    '$open_step'(Outer),
    (   good_enough(Search, Enough, Entry, Best, Result)
    ->  '$log'(Own, Own),
        ( is_log(Own) -> append(Own, Outer, Log), '$log'(_, Log) ; true )
    ;   '$log'(_, Outer),
        give(Best, Goal, Result)
    ).

good_enough(Search, Enough, Entry, Best, r(Least, none, Loose)) :-
    '$level'(Cut),
    call(Search, Result),
    '$condition'(Now, Now),
    (   Now == Entry,
        Result = r(Certainty, _, Slack),
        Certainty >= Enough
    ->  (   Enough < 1.0,  % a blank could have let an earlier proof be the first
            arg(2, Best, case(Condition, r(Earlier, _, Other), _)),
            '$slack'(Condition, Loose),
            Loose \== exact,
            Earlier-Other \== Certainty-exact
        ->  ( Earlier < Certainty -> Least = Earlier ; Least = Certainty )
        ;   Least-Loose = Certainty-Slack
        )
    ;   add_case(Best, Entry, Result),
        Best = best(case(_, r(Covered, _, _), _), _),
        Covered >= Enough,
        '$cut'(Cut),
        fail
    ).

'$best_cases'(Search, Best) :-
    '$condition'(Entry, Entry),
    duplicate_term(best(none, none), Best),
    \+ \+ (   '$open_step'(_),
              good_enough(Search, 1.0, Entry, Best, Result)
          ->  add_case(Best, Entry, Result)
          ;   true
          ).

% Each instance of Goal comes once, in the order in which it was first found.
'$surest_of_each'(Goal, Search, Result) :-
    '$condition'(Entry, Entry),
    '$new_memo'(Memo),
    findall(Key-Goal, new_instance(Goal, Search, Entry, Memo, Key), Instances),
    member(Key-Goal, Instances),
    '$memo'(Memo, Key, Cell),
    arg(3, Cell, Best),
    give(Best, Goal, Result).

new_instance(Goal, Search, Entry, Memo, Key) :-
    '$open_step'(_),
    call(Search, Result),
    ( '$has_unknown'(Goal) -> '$new_stamp'(Key) ; copy_term_nat(Goal, Key) ),
    '$memo'(Memo, Key, Cell),
    arg(3, Cell, Known),
    ( Known == none -> '$keep_arg'(3, Cell, best(none, none)) ; true ),
    arg(3, Cell, Best),
    add_case(Best, Entry, Result),
    Known == none,
    '$condition'(_, Entry).

% Keep the proof that has just been found, and leave its condition. Doubtful proofs that between
% them cover every case are a firm one.
add_case(Best, Entry, Result) :-
    '$condition'(Now, 0),
    kept_steps(Steps),
    (   Now == Entry
    ->  add_firm(Best, case(Now, Result, Steps))
    ;   arg(2, Best, Earlier),
        joined(Earlier, case(Now, Result, Steps), Case),
        (   Case = case(Entry, _, _)
        ->  add_firm(Best, Case),
            nb_setarg(2, Best, none)
        ;   nb_setarg(2, Best, Case)
        )
    ).

add_firm(Best, case(Entry, r(Certainty, _, Own), Steps)) :-
    (   Best = best(case(_, r(Known, _, Earlier), Kept), _)
    ->  ( Earlier == exact -> Slack = Own ; Slack = Earlier ),
        ( Known >= Certainty -> Most-Shown = Known-Kept ; Most-Shown = Certainty-Steps )
    ;   Most-Shown-Slack = Certainty-Steps-Own
    ),
    nb_setarg(1, Best, case(Entry, r(Most, none, Slack), Shown)).

joined(none, Case, Case).
joined(case(Old, r(Known, Earlier, Loose), Kept), Latest, Case) :-
    Latest = case(New, r(Certainty, Own, Rest), Steps),
    '$either'(Old, New, Condition),
    ( Certainty < Known -> Least = Certainty ; Least = Known ),
    ( Earlier == assumed -> Doubt = assumed ; Doubt = Own ),
    (   Loose \== exact
    ->  Slack = Loose
    ;   ( Rest \== exact ; Certainty == Known )
    ->  Slack = Rest
    ;   '$slack'(New, Slack)
    ),
    ( ( Condition == Old ; length(Kept, 8) ) -> All = Kept ; append(Kept, Steps, All) ),
    Case = case(Condition, r(Least, Doubt, Slack), All).

give(Best, Goal, Result) :-
    (   '$firm_case'(Best, Result, Steps)
    ->  ( Steps = [_, _|_] -> '$note'('$step'(cases(Goal, Steps))) ; '$note_each'(Steps) )
    ;   Best = best(_, case(Condition, Result, Steps)),
        '$assume'(Condition),
        ( Steps = [Step|_] -> '$note_each'([Step, '$doubt']) ; true )
    ).

% A doubtful proof beside the firm one might turn out to be the surer.
'$firm_case'(best(Firm, Doubtful), r(Certainty, none, Slack), Steps) :-
    Firm = case(_, r(Certainty, _, Own), Steps),
    (   Certainty >= 1.0
    ->  Slack = exact
    ;   Own == exact,
        Doubtful = case(Condition, _, _)
    ->  '$slack'(Condition, Slack)
    ;   Slack = Own
    ).

% An answer that nobody could give leaves a certainty as it is.
'$slack'(Condition, Slack) :-
    ( '$lacks'(Condition, questions) -> Slack = exact ; Slack = Condition ).


% What is kept across backtracking is kept whatever the condition is.
'$keep_arg'(Place, Term, Value) :-
    '$condition'(Now, 0),
    nb_setarg(Place, Term, Value),
    '$condition'(_, Now).

% A memo is a search tree on the hashes of its keys.
'$new_memo'(Memo) :- duplicate_term(node(0, none, none, [], []), Memo).

% Cell has the value for Key as its third argument, which is none until '$keep_arg'/3 changes it.
'$memo'(Memo, Key, Cell) :- '$variant_hash'(Key, Hash), cell(Memo, Hash, Key, Cell).

cell(Node, Hash, Key, Cell) :-
    Node = node(Own, Other, _, _, _),
    (   Hash == Own,
        Key =@= Other
    ->  Cell = Node
    ;   ( Hash < Own -> Side = 4 ; Side = 5 ),
        ( arg(Side, Node, []) -> '$keep_arg'(Side, Node, node(Hash, Key, none, [], [])) ; true ),
        arg(Side, Node, Next),
        cell(Next, Hash, Key, Cell)
    ).


% The steps of the proof (see recording.pl). While one is open, the log has what is beneath it.

'$open_step'(Outer) :- '$log'(Outer, Outer), ( is_log(Outer) -> '$log'(_, []) ; true ).

'$close_step'(Outer, Steps) :- kept_steps(Steps), '$log'(_, Outer).

kept_steps(Steps) :-
    '$log'(Log, Log),
    ( Log = [_|_] -> '$keep_log'(Step), Steps = [Step] ; Steps = [] ).

is_log([]).
is_log([_|_]).

'$note_each'([]).
'$note_each'([Step|Steps]) :- '$note'(Step), '$note_each'(Steps).

'$note_doubtful'(Step) :- '$note_each'(['$step'(undecided(Step)), '$doubt']).
