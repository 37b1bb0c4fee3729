% Comparisons and type tests. The compiler builds them into clauses, so these definitions serve
% when they are called as goals.

:- module(comparisons, [
    (=)/2, (\=)/2, (==)/2, (\==)/2, (@<)/2, (@>)/2, (@=<)/2, (@>=)/2,
    (is)/2, (<)/2, (>)/2, (=<)/2, (>=)/2, (=:=)/2, (=\=)/2,
    var/1, nonvar/1, atom/1, number/1, atomic/1, compound/1, callable/1, integer/1, float/1,
    string/1, rational/1
]).

%! =(?Left, ?Right)
%  Left and Right are made the same term.
Term = Term.

%! \=(@Left, @Right)
%  Left and Right cannot be made the same term.
Left \= Right :- Left \= Right.

%! ==(@Left, @Right)
%  Left is the same term as Right.
Left == Right :- Left == Right.

%! \==(@Left, @Right)
%  Left is not the same term as Right.
Left \== Right :- Left \== Right.

%! @<(@Left, @Right)
%  Left comes before Right in the standard order of terms.
Left @< Right :- Left @< Right.

%! @>(@Left, @Right)
%  Left comes after Right in the standard order of terms.
Left @> Right :- Left @> Right.

%! @=<(@Left, @Right)
%  Left does not come after Right in the standard order of terms.
Left @=< Right :- Left @=< Right.

%! @>=(@Left, @Right)
%  Left does not come before Right in the standard order of terms.
Left @>= Right :- Left @>= Right.

%! is(?Value, +Expression)
%  Value is what Expression works out to.
Value is Expression :- Value is Expression.

%! <(+Left, +Right)
%  Left is less than Right.
Left < Right :- Left < Right.

%! >(+Left, +Right)
%  Left is greater than Right.
Left > Right :- Left > Right.

%! =<(+Left, +Right)
%  Left is at most Right.
Left =< Right :- Left =< Right.

%! >=(+Left, +Right)
%  Left is at least Right.
Left >= Right :- Left >= Right.

%! =:=(+Left, +Right)
%  Left and Right work out to the same number.
Left =:= Right :- Left =:= Right.

%! =\=(+Left, +Right)
%  Left and Right work out to different numbers.
Left =\= Right :- Left =\= Right.

%! var(@Term)
%  Term is an unbound variable.
var(Term) :- var(Term).

%! nonvar(@Term)
%  Term is not an unbound variable.
nonvar(Term) :- nonvar(Term).

%! atom(@Term)
%  Term is an atom.
atom(Term) :- atom(Term).

%! number(@Term)
%  Term is a number.
number(Term) :- number(Term).

%! atomic(@Term)
%  Term is an atom, a number, a string or the empty list.
atomic(Term) :- atomic(Term).

%! compound(@Term)
%  Term has arguments.
compound(Term) :- compound(Term).

%! callable(@Term)
%  Term is an atom or a compound term.
callable(Term) :- callable(Term).

%! integer(@Term)
%  Term is an integer.
integer(Term) :- integer(Term).

%! float(@Term)
%  Term is a float.
float(Term) :- float(Term).

%! string(@Term)
%  Term is a string.
string(Term) :- string(Term).

%! rational(@Term)
%  Term is an integer or a fraction.
rational(Term) :- rational(Term).
