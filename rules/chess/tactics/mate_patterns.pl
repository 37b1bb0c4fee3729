% Mates that have names. A player who knows the picture sees the mate sooner.
%
% A pattern is a further reason for a move that forces mate, whether the picture
% arises at once or on the second move. Each is told by where the checking piece
% stands from the king, and by what takes the king's other squares away.

suggest(Position, Move, Pattern, mates(Moves), 1000) :-
    forces_mate(Position, Move, Moves),
    finish(Position, Move, Line, Mated),
    turn(Mated, Side),
    King = piece(Side, king, _),
    attacks(Mated, Checker, King),
    mate_pattern(Pattern, Line, Mated, Checker, King, _Helper).

idea(Pattern) :-
    member(Pattern, [ anastasia_mate, arabian_mate, back_rank_mate, balestra_mate,
                      blind_swine_mate, boden_mate, corner_mate, double_bishop_mate,
                      dovetail_mate, epaulette_mate, hook_mate, kill_box_mate, ladder_mate,
                      morphys_mate, opera_mate, pillsburys_mate, smothered_mate,
                      swallowstail_mate, triangle_mate, vukovic_mate
                    ]).

%! mate_pattern(?Pattern, +Line, +Mated, +Checker, +King, -Helper)
%  Line ends in the mate known as Pattern.

% @reason Line is a back-rank mate: the king is shut in by its own men.
mate_pattern(back_rank_mate, Line, Mated, Checker, King, none) :-
    King = piece(Side, king, Square),
    own_rank(Side, Square, 1),
    piece_offset(King, Checker, _Files, 0),
    forwards(Side, Step),
    forall(king_step(King, _Across, Step, Front), own_man(Mated, King, Front)).
% @reason Line is a smothered mate: the king's own men take all its squares.
mate_pattern(smothered_mate, Line, Mated, piece(_, knight, _), King, none) :-
    forall(king_step(King, _Files, _Ranks, Square), own_man(Mated, King, Square)).
% @reason Line is Anastasia's mate: Knight holds the king on the edge, where it is checked down the file.
mate_pattern(anastasia_mate, Line, Mated, Checker, King, Knight) :-
    on_edge(King, Inwards, 0),
    \+ in_corner(King),
    piece_offset(King, Checker, 0, _Ranks),
    king_step(King, Inwards, 0, Square),
    own_man(Mated, King, Square),
    mating_piece(Mated, knight, Knight),
    Files is 3 * Inwards,
    piece_offset(King, Knight, Files, 0).
% @reason Line is the Arabian mate: Knight guards the rook and shuts the king in the corner.
mate_pattern(arabian_mate, Line, Mated, Rook, King, Knight) :-
    in_corner(King),
    rook_in_contact(Mated, Rook, King, knight, Knight),
    pieces_apart(King, Knight, 2, 2).
% @reason Line is a hook mate: Knight guards the rook, and a pawn guards the knight.
mate_pattern(hook_mate, Line, Mated, Rook, King, Knight) :-
    rook_in_contact(Mated, Rook, King, knight, Knight),
    pieces_apart(King, Knight, 1, _),
    once(guards(Mated, piece(_, pawn, _), Knight)).
% @reason Line is Vukovic's mate: the rook checks from the front, and Knight covers the squares beside the king.
mate_pattern(vukovic_mate, Line, Mated, Rook, King, Knight) :-
    Rook = piece(_, rook, _),
    on_edge(King, Files, Ranks),
    piece_offset(King, Rook, Files, Ranks),
    mating_piece(Mated, knight, Knight),
    piece_offset(Rook, Knight, Files, Ranks).
% @reason Line is the opera mate: the rook stands next to the king, guarded by Bishop.
mate_pattern(opera_mate, Line, Mated, Rook, King, Bishop) :-
    rook_in_contact(Mated, Rook, King, bishop, Bishop).
% @reason Line is Pillsbury's mate: the rook checks, and Bishop takes a square from the king.
mate_pattern(pillsburys_mate, Line, Mated, Rook, King, Bishop) :-
    Rook = piece(_, rook, _),
    \+ pieces_apart(King, Rook, 1, 0),
    once(on_edge(King, _Files, _Ranks)),
    Bishop = piece(_, bishop, _),
    hems_in(Mated, Rook, King, Bishop).
% @reason Line is Morphy's mate: the bishop checks, and Rook holds the king on the edge.
mate_pattern(morphys_mate, Line, Mated, Bishop, King, Rook) :-
    Bishop = piece(_, bishop, _),
    once(on_edge(King, _Files, _Ranks)),
    Rook = piece(_, rook, _),
    hems_in(Mated, Bishop, King, Rook).
% @reason Line is a corner mate: the knight checks, and Heavy holds the king in the corner.
mate_pattern(corner_mate, Line, Mated, Knight, King, Heavy) :-
    Knight = piece(_, knight, _),
    in_corner(King),
    hems_in(Mated, Knight, King, Heavy),
    heavy_piece(Heavy).
% @reason Line is Boden's mate: the two bishops cut off the king on crossing diagonals.
mate_pattern(boden_mate, Line, Mated, Bishop, King, Other) :-
    two_bishops(Mated, Bishop, King, Other, crossing).
% @reason Line is a double-bishop mate: the two bishops take all the king's squares.
mate_pattern(double_bishop_mate, Line, Mated, Bishop, King, Other) :-
    two_bishops(Mated, Bishop, King, Other, parallel).
% @reason Line is a balestra mate: the bishop checks, and Queen takes the king's other squares.
mate_pattern(balestra_mate, Line, Mated, Bishop, King, Queen) :-
    Bishop = piece(_, bishop, _),
    only_helper(Mated, Bishop, King, Queen),
    Queen = piece(_, queen, _),
    pieces_apart(King, Queen, 2, 1).
% @reason Line is a dovetail mate: the king's own men fill the two squares that the queen misses.
mate_pattern(dovetail_mate, Line, Mated, Queen, King, none) :-
    Queen = piece(_, queen, _),
    pieces_apart(King, Queen, 1, 1),
    piece_offset(Queen, King, Files, Ranks),
    own_man_at(Mated, King, Files, 0),
    own_man_at(Mated, King, 0, Ranks).
% @reason Line is a swallow's-tail mate: the king's own men fill both corners behind it.
mate_pattern(swallowstail_mate, Line, Mated, Queen, King, none) :-
    Queen = piece(_, queen, _),
    pieces_apart(King, Queen, 1, 0),
    piece_offset(Queen, King, Files, Ranks),
    own_man_at(Mated, King, Files + Ranks, Ranks + Files),
    own_man_at(Mated, King, Files - Ranks, Ranks - Files).
% @reason Line is an epaulette mate: the king's own men stand at both its shoulders.
mate_pattern(epaulette_mate, Line, Mated, Checker, King, none) :-
    heavy_piece(Checker),
    pieces_apart(King, Checker, _Far, 0),
    piece_offset(King, Checker, Files, Ranks),
    own_man_at(Mated, King, sign(Ranks), sign(Files)),
    own_man_at(Mated, King, -sign(Ranks), -sign(Files)),
    \+ mate_pattern(swallowstail_mate, _, Mated, Checker, King, _).
% @reason Line is a kill-box mate: the rook and Queen, which guards it, box the king in.
mate_pattern(kill_box_mate, Line, Mated, Rook, King, Queen) :-
    rook_in_contact(Mated, Rook, King, queen, Queen),
    pieces_apart(Rook, Queen, 2, 2),
    pieces_apart(King, Queen, 2, 1).
% @reason Line is a triangle mate: the queen and Rook, which guards it, form a triangle with the king.
mate_pattern(triangle_mate, Line, Mated, Queen, King, Rook) :-
    Queen = piece(_, queen, _),
    pieces_apart(King, Queen, 1, 1),
    Rook = piece(_, rook, _),
    guards(Mated, Rook, Queen),
    pieces_apart(King, Rook, 1, 1).
% @reason Line is the blind swine mate: two rooks side by side trap the king.
mate_pattern(blind_swine_mate, Line, Mated, Rook, King, Other) :-
    rook_in_contact(Mated, Rook, King, rook, Other),
    pieces_apart(King, Other, 1, 1).
% @reason Line is a ladder mate: the check runs along the edge, and Heavy bars the line next to it.
mate_pattern(ladder_mate, Line, Mated, Checker, King, Heavy) :-
    heavy_piece(Checker),
    on_edge(King, Files, Ranks),
    steps_in(King, Checker, Files, Ranks, 0),
    mating_piece(Mated, _Kind, Heavy),
    heavy_piece(Heavy),
    steps_in(King, Heavy, Files, Ranks, 1),
    forall(( king_step(King, Across, Up, Square), Across * Files + Up * Ranks =:= 1 ),
           ( controls(Mated, Heavy, Square), \+ own_man(Mated, King, Square) )).
