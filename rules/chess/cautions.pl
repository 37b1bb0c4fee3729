% Cautions warn against a move. The master takes their cost off its gain.

caution(Position, Move, hangs_piece, Cost) :-
    hangs_piece(Position, Move, _Piece, _Attacker, Cost).

%! hangs_piece(+Position, ?Move, -Piece, -Attacker, -Loss)
%  Piece can then be won by Attacker.

% The piece that moves is lost for less than it is worth.
hangs_piece(Position, Move, Piece, Attacker, Loss) :-
    exchange(Position, Move, Gain),
    Gain < 0,
    Loss is -Gain,
    lands(Position, Move, Piece, Next),
    can_win(Next, Attacker, Piece, _Loss).
% Another piece was safe, but the move takes away its guard or its shield.
hangs_piece(Position, Move, Piece, Attacker, Loss) :-
    lands(Position, Move, Moved, Next),
    can_win(Next, Attacker, Piece, Loss),
    Piece \== Moved,
    \+ threatens(Position, _Attacker, Piece).

%! can_win(+Position, -Attacker, ?Victim, -Gain)
%  Attacker can win Victim at once.
can_win(Position, Attacker, Victim, Gain) :-
    captures(Position, Capture, Victim),
    exchange(Position, Capture, Gain),
    Gain > 0,
    mover(Position, Capture, Attacker).
