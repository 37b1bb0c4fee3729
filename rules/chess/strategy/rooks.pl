% Rooks need lines: an open file, the seventh rank, the path of a passed pawn.

:- discontiguous suggest/5.

suggest(Position, Move, open_file, positional, 30) :-
    open_file(Position, Move, _File).

%! open_file(+Position, ?Move, -File)
%  The rook takes the open File-file.
open_file(Position, Move, File) :-
    better_file(Position, Move, open, File).

suggest(Position, Move, half_open_file, positional, 20) :-
    half_open_file(Position, Move, _File).

%! half_open_file(+Position, ?Move, -File)
%  The rook takes the half-open File-file.
half_open_file(Position, Move, File) :-
    better_file(Position, Move, half_open, File).

%! better_file(+Position, ?Move, +State, -File)
%  A rook goes to the File-file, which is State, from one that is less open.
better_file(Position, Move, State, File) :-
    piece_count(Position, piece(_, pawn, _), Pawns),
    Pawns >= 5,
    quiet_move(Position, Move, piece(Side, rook, From), piece(Side, rook, To), _Next),
    file_state(Position, Side, To, State),
    file_state(Position, Side, From, Before),
    \+ memberchk(Before, [open, State]),
    file(To, File).

suggest(Position, Move, doubled_rooks, positional, 20) :-
    doubled_rooks(Position, Move, _Piece, _Partner, _File).

%! doubled_rooks(+Position, ?Move, -Piece, -Partner, -File)
%  Piece doubles with Partner on the File-file.
doubled_rooks(Position, Move, piece(Side, Kind, To), piece(Side, rook, Square), File) :-
    member(Kind, [rook, queen]),
    quiet_move(Position, Move, piece(Side, Kind, From), piece(Side, Kind, To), Next),
    file(To, File),
    \+ file(From, File),
    guards(Next, piece(Side, Kind, To), piece(Side, rook, Square)),
    file(Square, File),
    \+ file_state(Position, Side, To, closed).

suggest(Position, Move, seventh_rank, positional, 35) :-
    seventh_rank(Position, Move).

%! seventh_rank(+Position, ?Move)
%  The rook invades the seventh rank.
seventh_rank(Position, Move) :-
    quiet_move(Position, Move, piece(Side, rook, From), piece(Side, rook, To), _Next),
    own_rank(Side, To, 7),
    \+ own_rank(Side, From, 7),
    opponent(Side, Other),
    once(( pawn_at(Position, Other, _Column, 2)
         ; stands(Position, piece(Other, king, Throne)), own_rank(Other, Throne, 1)
         )).

suggest(Position, Move, rook_behind_passer, positional, 25) :-
    rook_behind_passer(Position, Move, _Pawn).

%! rook_behind_passer(+Position, ?Move, -Pawn)
%  The rook gets behind Pawn, which is passed.
rook_behind_passer(Position, Move, piece(Owner, pawn, Square)) :-
    passed(Position, piece(Owner, pawn, Square)),
    place(Owner, Square, Column, Rank),
    quiet_move(Position, Move, piece(_, rook, From), piece(Side, rook, To), Next),
    place(Owner, To, Column, Behind),
    Behind < Rank,
    \+ square(From, Column, _),
    controls(Next, piece(Side, rook, To), Square).

suggest(Position, Move, central_rook, positional, 15) :-
    central_rook(Position, Move, _File).

%! central_rook(+Position, ?Move, -File)
%  The rook comes to the File-file, in the centre.
central_rook(Position, Move, File) :-
    game_stage(Position, middlegame),
    quiet_move(Position, Move, piece(Side, rook, From), piece(Side, rook, To), _Next),
    file(To, File),
    file_from_edge(File, 3),
    file(From, Old),
    \+ file_from_edge(Old, 3),
    file_state(Position, Side, From, closed).
