% What a pawn is, by the pawns around it.

%! passed(+Position, ?Pawn)
%  Pawn is passed: no enemy pawn can stop it.
:- table passed/2.
passed(Position, piece(Side, pawn, Square)) :-
    stands(Position, piece(Side, pawn, Square)),
    opponent(Side, Other),
    place(Other, Square, Column, Rank),
    \+ ( pawn_at(Position, Other, EnemyColumn, EnemyRank),
         abs(EnemyColumn - Column) =< 1,
         EnemyRank < Rank
       ).
