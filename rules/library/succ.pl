% Addition of integers that also runs backwards.

:- module(succ, [succ/2, plus/3, succ_or_zero/2]).

%! succ(?Number, ?Next)
%  Next is one more than Number, which is an integer that is not negative.
succ(Number, Next) :-
    (   integer(Number), var(Next), Number >= 0
    ->  Next is Number + 1
    ;   var(Number), integer(Next), Next > 0
    ->  Number is Next - 1
    ;   '$succ'(Number, Next)
    ).

%! plus(?Left, ?Right, ?Sum)
%  The integers Left and Right add up to Sum. Any two give the third.
plus(Left, Right, Sum) :-
    (   integer(Left), integer(Right), var(Sum)
    ->  Sum is Left + Right
    ;   '$plus'(Left, Right, Sum)
    ).

%! succ_or_zero(+Number, -Previous)
%  Previous is one less than Number, or zero if Number is.
succ_or_zero(Number, Previous) :-
    (   Number == 0
    ->  Previous = 0
    ;   succ(Previous, Number)
    ).
