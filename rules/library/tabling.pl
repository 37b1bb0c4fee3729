% The parts of tabling that are not in the kernel: tables that keep only the best answer, and the
% switch to tables when depth-first search is found to loop.

:- module(tabling, [tnot/1, '$moded'/1, '$looping'/2]).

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
    '$table'(Module:General, Key, '$tabling':Producer, Best),
    Best = Wanted.
'$moded'(Goal) :- '$inside'(Goal).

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
    '$log'(_, ['$step'(goal(Module:Combined, [Both]))]).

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

% Best combines the Old values with the New, and differs from the Old.
improved(Modes, Old, New, Best) :-
    combine_each(Modes, Old, New, Best),
    Best \== Old,
    \+ ( '$variant_hash'(Old, Hash), '$variant_hash'(Best, Hash) ).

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

% Goal is a variant of a call that is still active, and Root the outermost of those calls.
'$looping'(Goal, Root) :-
    (   can_table(Goal)
    ->  '$restart'(Root)
    ;   true
    ),
    Goal.

% Tables are tried on Goal. Rules that build terms may have endless answers, which depth-first
% search gives one at a time and a table never gives, so those get only so much room.
can_table(Module:Goal) :-
    functor(Goal, Name, Arity),
    '$loop_allowance'(Module, Name, Arity, Cells),
    '$set_tabled'(Module:Goal, true),
    (   setup_call_cleanup(
            '$allowance'(Before, Cells),
            catch(\+ \+ ignore(Module:Goal), error(resource_error(table_growth), _), fail),
            '$allowance'(_, Before)
        )
    ->  '$note_tabling'(Module, Name, Arity)
    ;   '$set_tabled'(Module:Goal, false),
        fail
    ).
