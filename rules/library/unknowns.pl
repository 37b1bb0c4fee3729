% The library's side of unknown values. A derivation that has met one runs under a condition (see
% kernel/conditions.py), which '$condition'(Old, New) gets and sets. The condition 0 always holds.

:- module(unknowns, [
    '$truth'/2, '$possible_list'/3, '$is_new'/2, '$unknown_from'/2, '$lasting_value'/2,
    '$known_parts'/4
]).

% An answer of Goal has the Truth true or unknown(Condition). What follows does not rest on it.
'$truth'(Goal, Truth) :-
    '$condition'(Outer, 0),
    Goal,
    '$condition'(Own, Outer),
    ( Own == 0 -> Truth = true ; Truth = unknown(Own) ).

% An answer of Goal gives a list of Values. Known has those, with a new variable for each that is not
% known. Doubt is 0 if all are known and the answer is firm, and else a condition on those cells.
'$known_parts'(Goal, Values, Known, Doubt) :-
    '$condition'(Outer, 0),
    Goal,
    (   '$has_unknown'(Values)
    ->  msort(Values, _),
        known_each(Values, Known)
    ;   Known = Values
    ),
    '$condition'(Doubt, Outer).

known_each([], []).
known_each([Value|Values], [Known|More]) :-
    ( '$has_unknown'(Value) -> true ; Known = Value ),
    known_each(Values, More).

% Goal, which keeps a record that backtracking does not undo, runs whatever the condition is.
firmly(Goal) :- '$truth'(Goal, _).

% List is what a findall gives, some of whose Solutions are '$doubtful'(Condition, Solution). If
% those can go in few ways, each is tried. Otherwise the list is not known.
'$possible_list'(List, Tail, Solutions) :-
    doubts(Solutions, Doubts),
    '$condition'(Now, Now),
    (   '$few_cases'(Now, Doubts)
    ->  choose(Solutions, Found, Tail)
    ;   '$guess'(Doubts, Cause),
        '$vague'(Found, Cause)
    ),
    List = Found.

doubts([], []).
doubts([Solution|Solutions], Doubts) :-
    ( is_doubtful(Solution, Condition, _) -> Doubts = [Condition|More] ; Doubts = More ),
    doubts(Solutions, More).

choose([], Tail, Tail).
choose([Solution|Solutions], Found, Tail) :-
    (   is_doubtful(Solution, Condition, Plain)
    ->  ( '$assume'(Condition) -> Found = [Plain|More] ; Found = More )
    ;   Found = [Solution|More]
    ),
    choose(Solutions, More, Tail).

is_doubtful(Solution, Condition, Plain) :-
    '$truth'(( nonvar(Solution), Solution = '$doubtful'(Condition, Plain) ), true).

% Result is a new unknown value, which rests on the condition and on those in Term.
'$unknown_from'(Term, Result) :-
    '$condition'(Now, Now),
    findall(Cause, cause(Now-[Term], Cause), Causes),
    '$guess'(Causes, All),
    '$vague'(Result, All).

% What is set to Value in doubt, or to a Value that is not known, holds Unknown from then on.
'$lasting_value'(Value, Unknown) :-
    '$condition'(Now, Now),
    ( Now \== 0 ; '$has_unknown'(Value) ),
    '$unknown_from'(Value, Unknown).

% No earlier answer of distinct/2 had this Key. Seen is seen(Entry, Firm, Doubtful, Others): the
% condition under which it began, a set of the keys found under that, and a list of Condition-Key
% for a few more. Others is a condition that rests on what any further ones do, or `none`.
'$is_new'(Key, Seen) :-
    Seen = seen(Entry, Firm, Doubtful, Others),
    '$condition'(Now, Now),
    (   '$has_unknown'(Key)
    ->  remember(Now-Key, Seen),
        ( Others == none -> \+ ( gen_nb_set(Firm, Other), Key = Other ) ; true )
    ;   Now == Entry
    ->  firmly(add_nb_set(Key, Firm, true))
    ;   \+ add_nb_set(Key, Firm, false),
        remember(Now-Key, Seen)
    ),
    (   Others == none
    ->  \+ ( member(Condition-Earlier, Doubtful), '$assume'(Condition), is_same(Key, Earlier) )
    ;   '$guess'([Others], IsNew),
        '$assume'(IsNew)
    ).

remember(Answer, Seen) :-
    Seen = seen(_, _, Doubtful, Others),
    (   length(Doubtful, 8)
    ->  ( Others == none -> Answers = [Answer|Doubtful] ; Answers = [Answer, Others-[]] ),
        findall(Cause, ( member(Each, Answers), cause(Each, Cause) ), Causes),
        '$guess'(Causes, All),
        firmly(nb_setarg(4, Seen, All))
    ;   firmly(nb_setarg(3, Seen, [Answer|Doubtful]))
    ).

% Sorting needs the values in a term, so it holds only under a condition that rests on them.
cause(Condition-_, Condition).
cause(_-Key, Condition) :- '$condition'(Outer, 0), msort([Key], _), '$condition'(Condition, Outer).

is_same(Key, Other) :- ( '$has_unknown'(Key-Other) -> Key = Other ; Key =@= Other ).
