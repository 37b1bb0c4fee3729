% What a pawn is, by the pawns around it.

%! passed(+Position, ?Pawn)
%  Pawn is passed: no enemy pawn can stop it.
:- table passed/2.
passed(Position, piece(Side, pawn, Square)) :-
    stands(Position, piece(Side, pawn, Square)),
    square(Square, Column, Rank),
    opponent(Side, Other),
    forwards(Side, Step),
    \+ ( stands(Position, piece(Other, pawn, Enemy)),
         square(Enemy, EnemyColumn, EnemyRank),
         abs(EnemyColumn - Column) =< 1,
         (EnemyRank - Rank) * Step > 0
       ).
