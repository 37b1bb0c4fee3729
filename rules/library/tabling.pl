% The parts of tabling that are not in the kernel: tables that keep only the best answer, and the
% trial of a depth-first search that may loop.

:- module(tabling, [tnot/1, '$moded'/1, '$looping'/3]).

:- meta_predicate tnot(0).

%! tnot(:Goal)
%  Goal, which is tabled, cannot be proved.
tnot(Goal) :- \+ Goal.

% A predicate with modes has one answer for each combination of its other arguments. One that comes
% this way without any is askable, or has certainty factors.
'$moded'(Module:Goal) :-
    compound(Goal),
    generalised(Module:Goal, General, Key, Modes-Found, Wanted),
    !,
    '$log'(Log, Log),
    (   Log == off
    ->  Producer = improve(Module:General, Modes, Found, Best)
    ;   Producer = improve_and_record(Module:General, Modes, Found, Best, Module:Goal)
    ),
    (   has_sum(Modes)
    ->  '$table'(Module:General, Key, '$tabling':in_rounds(Producer, 1), Best, true)
    ;   counts_repeats(Modes)
    ->  '$table'(Module:General, Key, '$tabling':observed(Producer), Best, false)
    ;   '$table'(Module:General, Key, '$tabling':Producer, Best, false)
    ),
    Best = Wanted.
'$moded'(Goal) :- '$inside'(Goal).

has_sum([Mode|Modes]) :- ( Mode == sum -> true ; has_sum(Modes) ).

% A sum that calls itself is worked out again from the totals of the round before, until they stay
% the same. Without a circle in the data, that takes at most a round for each total.
in_rounds(Producer, _, Table, Key) :- observed(Producer, Table, Key).
in_rounds(Producer, Round, Table, Key) :-
    '$next_round'(Table, Totals),
    spare_rounds(Spare),
    (   Round < Totals + Spare
    ->  Next is Round + 1,
        in_rounds(Producer, Next, Table, Key)
    ;   arg(1, Producer, Module:Goal),
        functor(Goal, Name, Arity),
        throw(error(unsettled_sum(Module:Name/Arity, Round), _))
    ).

spare_rounds(5000).

% With such a mode, an answer that comes again may change the table again.
counts_repeats([Mode|Modes]) :-
    ( ( Mode == last ; Mode = po(_) ) -> true ; counts_repeats(Modes) ).

observed(Producer, Table, Key) :- call(Producer, Table, Key), '$observe'.

improve(Goal, Modes, Found, Best, Table, Key) :-
    '$clauses'(Goal),
    (   '$answer_value'(Table, Key, Old)
    ->  improved(Modes, Old, Found, Best)
    ;   Best = Found
    ).

% A proof has just the derivation of the best value, unless that was combined from several.
improve_and_record(Goal, Modes, Found, Best, Asked, Table, Key) :-
    '$clauses'(Goal),
    '$log'(Own, Own),
    (   '$answer_value'(Table, Key, Old)
    ->  improved(Modes, Old, Found, Best),
        ( Own = [_|_], Best \== Found -> note_combined(Asked, Best) ; '$log'(_, Own) )
    ;   Best = Found
    ).

note_combined(Module:Asked, Best) :-
    generalised(Module:Asked, Combined, _, _-Best, _),
    '$keep_log'(Both),
    '$log'(_, ['$step'(combined(Module:Combined, [Both]))]).

% General is Goal with the new variables Found in place of the arguments Wanted, which have Modes.
% Key lists the other arguments.
generalised(Module:Goal, General, Key, Modes-Found, Wanted) :-
    compound_name_arguments(Goal, Name, Arguments),
    compound_name_arity(Goal, Name, Arity),
    '$table_modes'(Module, Name, Arity, All),
    split(All, Arguments, Parameters, Key, Modes, Found, Wanted),
    compound_name_arguments(General, Name, Parameters).

split([], [], [], [], [], [], []).
split([Mode|All], [Argument|Arguments], [Parameter|Parameters], Key, Modes, Found, Wanted) :-
    (   Mode == index
    ->  Parameter = Argument,
        Key = [Argument|MoreKey],
        split(All, Arguments, Parameters, MoreKey, Modes, Found, Wanted)
    ;   Modes = [Mode|MoreModes],
        Found = [Parameter|MoreFound],
        Wanted = [Argument|MoreWanted],
        split(All, Arguments, Parameters, Key, MoreModes, MoreFound, MoreWanted)
    ).

% Best combines the Old values with the New, and differs from the Old. If those are unknown, the
% table itself decides whether the answer is news.
improved(Modes, Old, New, Best) :-
    combine_each(Modes, Old, New, Best),
    (   '$has_unknown'(Old)
    ->  true
    ;   Best \== Old,
        \+ ( '$variant_hash'(Old, Hash), '$variant_hash'(Best, Hash) )
    ).

combine_each([], [], [], []).
combine_each([Mode|Modes], [Old|Olds], [New|News], [Best|Bests]) :-
    combine(Mode, Old, New, Best),
    !,
    combine_each(Modes, Olds, News, Bests).

combine(first, Old, _, Old).
combine(last, _, New, New).
combine(min, Old, New, Best) :- ( New @< Old -> Best = New ; Best = Old ).
combine(max, Old, New, Best) :- ( New @> Old -> Best = New ; Best = Old ).
combine(sum, Old, New, Best) :- Best is Old + New.
combine(lattice(Join), Old, New, Best) :- call(Join, Old, New, Best).
combine(po(Better), Old, New, Best) :- ( call(Better, Old, New) -> Best = Old ; Best = New ).

% A watched search shows a sign of repeating itself. Root is a copy of its goal, and Then what it was
% about to do. If the trial meets an error, the search is left to come to that in its own time.
'$looping'(Root, Watch, Then) :-
    (   catch('$trial'(Root, Watch), error(Formal, Context), pass_on_limit(Formal, Context))
    ;   '$follow_verdict'(Watch),
        Then
    ).

pass_on_limit(resource_error(Resource), Context) :- throw(error(resource_error(Resource), Context)).
