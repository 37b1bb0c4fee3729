% The library's side of unknown values. A derivation that has met one runs under a condition (see
% kernel/conditions.py), which '$condition'(Old, New) gets and sets. The condition 0 always holds.

:- module(unknowns, ['$truth'/2, '$possible_list'/3, '$is_new'/2]).

% An answer of Goal has the Truth true or unknown(Condition). What follows does not rest on it.
'$truth'(Goal, Truth) :-
    '$condition'(Outer, 0),
    Goal,
    '$condition'(Own, Outer),
    ( Own == 0 -> Truth = true ; Truth = unknown(Own) ).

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

% No earlier answer of distinct/2 had this Key. Seen is seen(Entry, Firm, Doubtful): the condition
% under which it began, a set of the keys found under that, and a list of Condition-Key for others.
'$is_new'(Key, Seen) :-
    Seen = seen(Entry, Firm, Doubtful),
    '$condition'(Now, Now),
    (   '$has_unknown'(Key)
    ->  remember(Now-Key, Seen),
        \+ ( gen_nb_set(Firm, Other), Key = Other )
    ;   Now == Entry
    ->  firmly(add_nb_set(Key, Firm, true))
    ;   \+ add_nb_set(Key, Firm, false),
        remember(Now-Key, Seen)
    ),
    \+ ( member(Condition-Earlier, Doubtful), '$assume'(Condition), is_same(Key, Earlier) ).

remember(Answer, Seen) :-
    arg(3, Seen, Doubtful),
    firmly(nb_setarg(3, Seen, [Answer|Doubtful])).

is_same(Key, Other) :- ( '$has_unknown'(Key-Other) -> Key = Other ; Key =@= Other ).
