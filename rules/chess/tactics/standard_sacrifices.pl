% The sacrifices that have names: the same few blows at f7, h7 and h6 win game after game.
%
% A sacrifice is known by what follows if it is taken, so these rules read that line, even where
% the defender does better to decline. Squares are named as the attacker sees them.

:- discontiguous explain/5.

% The signs are a knight that can check on g5, a queen to follow, and no knight to guard h7.
% They make good what the count charges for the bishop, so that the search tries it.
suggest(Position, Move, greek_gift, positional, Gain) :-
    greek_gift(Position, Move, _Square),
    nets(Position, Move, Net),
    Gain is 70 - max(min(Net, 0), -200).

%! greek_gift(+Position, ?Move, -Square)
%  The signs are there for the Greek gift: the bishop takes on Square, and knight and queen follow.
greek_gift(Position, Move, Square) :-
    takes_rook_pawn(Position, Move, Square),
    turn(Position, Side),
    opponent(Side, Other),
    forall(controls(Position, piece(Other, Kind, _), Square), Kind == king),
    seen_by(Side, g5, Post),
    once(could_go(Position, piece(Side, knight, _), Post, 0)),
    once(( member(Named, [d1, e2]),
           seen_by(Side, Named, Home),
           stands(Position, piece(Side, queen, Home))
        )),
    seen_by(Side, f6, Guard),
    \+ could_go(Position, piece(Other, knight, _), Guard, 0).

% takes_rook_pawn(+Position, ?Move, -Square)
%  A bishop takes the pawn on Square, beside a king that has castled short, with check.
takes_rook_pawn(Position, Move, Square) :-
    turn(Position, Side),
    seen_by(Side, h7, Square),
    moves(Position, Move, bishop, _From, Square),
    captures(Position, Move, piece(_, pawn, Square)),
    checks(Position, Move).

explain(Position, Move, Idea, Claim, Weight) :-
    sacrifice_name(Idea, _Name),
    is_sacrifice(Idea, Position, Move, Moves),
    (   Idea == legals_mate
    ->  Moves = [_Move, Take|_], Claim = traps(Take), Weight = 1200
    ;   sacrifice_worth(Position, Move, Claim, Weight)
    ),
    sacrifice_told(Idea, Position, Move, line(Moves)).

% @reason It leads to Name: Line.
explain(Position, Move, Idea, Claim, Weight) :-
    member(Ply, [3, 5]),
    along(Position, Move, Ply, Before, Step),
    is_sacrifice(Idea, Before, Step, Rest),
    \+ is_sacrifice(Idea, Position, _Sooner, _Moves),
    sacrifice_worth(Position, Move, Claim, Full),
    ( Full > 1000 -> Weight = 1040 ; Weight = 200 ),
    sacrifice_name(Idea, Name),
    Previous is Ply - 1,
    line_to(Position, Move, Previous, Lead),
    append(Lead, Rest, Moves),
    Line = line(Moves).

% The Greek gift lies too deep for a small question, but the signs and the defender's reply tell.
% @reason It sets up the Greek gift, Blow, and the opponent takes a move to prevent it.
explain(Position, Move, greek_gift, threatens(King), 150) :-
    after(Position, Move, Next),
    after_pass(Next, Again),
    greek_gift(Again, Gift, _Square),
    \+ greek_gift(Position, _Now, _),
    upshot(Position, Move, level),
    step(Position, Move, 2, _Defender, _Moved, none),
    reached(Position, Move, 2, Later),
    \+ in_check(Later),
    \+ greek_gift(Later, _Still, _),
    their_king(Position, King),
    Blow = later([Move, pass], Gift).

idea(Idea) :-
    sacrifice_name(Idea, _Name).

% sacrifice_name(?Idea, ?Name)
%  Players call Idea by Name.
sacrifice_name(double_bishop_sacrifice, 'the double bishop sacrifice').
sacrifice_name(greek_gift, 'the Greek gift').
sacrifice_name(shelter_sacrifice, 'the bishop sacrifice against the king\'s shelter').
sacrifice_name(legals_mate, 'Legal\'s trap').
sacrifice_name(fried_liver, 'the Fried Liver Attack').
sacrifice_name(f_pawn_sacrifice, 'a sacrifice that draws the king out').

% sacrifice_worth(+Position, +Move, -Claim, -Weight)
%  A sacrifice in the line of Move makes good Claim, and has Weight as a reason.
%  One that wins nothing back is still more to the point than any threat that it meets.
sacrifice_worth(Position, Move, Claim, Weight) :-
    upshot(Position, Move, Upshot),
    (   Upshot = mates(Moves)
    ->  Claim = mates(Moves), ( Moves > 3 -> Weight = 9500 ; Weight = 1200 )
    ;   Upshot = wins(_, _), prey(Position, Move, Prey), theirs(Position, Prey)
    ->  Claim = wins(Prey), Weight = 1200
    ;   Claim = positional, Weight = 950
    ).

% is_sacrifice(?Idea, +Position, ?Move, -Moves)
%  Move is a sound sacrifice of the kind Idea, and Moves show what happens if it is taken.
is_sacrifice(Idea, Position, Move, [Move|Moves]) :-
    moves(Position, Move, Kind, _From, _To),
    light_piece(Kind),
    once(sacrifice_pattern(Found, Position, Move, Next, Take, Plies)),
    Idea = Found,
    score(Position, Move, Score),
    material_lead(Position, Lead),
    Score >= min(Lead, 0) - 30,
    Score > -150,
    line_to(Next, Take, Plies, Moves).

% sacrifice_pattern(-Idea, +Position, +Move, -Next, -Take, -Plies)
%  Move offers a piece. If Take accepts it, in Next, the first Plies from there on follow Idea.
sacrifice_pattern(double_bishop_sacrifice, Position, Move, Next, Take, 4) :-
    takes_rook_pawn(Position, Move, _Square),
    accepted_by(Position, Move, king, Next, Take),
    along(Next, Take, 2, Then, Check),
    goes_to(Then, Check, queen, h5),
    along(Next, Take, 4, Before, Second),
    goes_to(Before, Second, bishop, g7),
    captures(Before, Second, piece(_, pawn, _)),
    \+ safe(Before, Second).
sacrifice_pattern(greek_gift, Position, Move, Next, Take, Plies) :-
    takes_rook_pawn(Position, Move, _Square),
    accepted_by(Position, Move, king, Next, Take),
    along(Next, Take, 2, Then, Check),
    goes_to(Then, Check, knight, g5),
    once(( member(Plies, [4, 6, 8]),
           step(Next, Take, Plies, piece(_, queen, _), _Moved, _Victim)
        )).
sacrifice_pattern(shelter_sacrifice, Position, Move, Next, Take, Plies) :-
    goes_to(Position, Move, bishop, h6),
    captures(Position, Move, piece(Other, pawn, _)),
    sheltered(Position, Other, kingside),
    accepted_by(Position, Move, pawn, Next, Take),
    once(( member(Plies, [2, 4]),
           along(Next, Take, Plies, Before, Step),
           moves(Before, Step, queen, _From, _To),
           ( goes_to(Before, Step, queen, h6) ; checks(Before, Step) )
         )).
sacrifice_pattern(legals_mate, Position, Move, Next, Take, 4) :-
    mover(Position, Move, Knight),
    Knight = piece(Side, knight, _),
    Queen = piece(Side, queen, _),
    lined_up(Position, piece(Other, bishop, From), Knight, Queen),
    opponent(Side, Other),
    after(Position, Move, Next),
    captures(Next, Take, Queen),
    moves(Next, Take, bishop, From, _To),
    after(Next, Take, Then),
    forces_mate(Then, _Any, _Soon),
    along(Next, Take, 2, Then, Check),
    minor_pieces_mate(Then, Check).
sacrifice_pattern(Idea, Position, Move, Next, Take, 2) :-
    goes_to(Position, Move, Kind, f7),
    captures(Position, Move, piece(Other, pawn, _)),
    seen_by(Other, e1, Home),
    stands(Position, piece(Other, king, Home)),
    accepted_by(Position, Move, king, Next, Take),
    along(Next, Take, 2, Then, Check),
    checks(Then, Check),
    \+ moves(Then, Check, rook, _From, _To),
    (   Kind-Check == knight-d1f3,
        stands(Position, piece(white, bishop, c4)),
        stands(Position, piece(black, knight, d5)),
        stands(Position, piece(black, knight, c6))
    ->  Idea = fried_liver
    ;   Idea = f_pawn_sacrifice
    ).

% accepted_by(+Position, +Move, +Kind, -Next, -Take)
%  A Kind can win the piece that makes Move, by Take in Next.
accepted_by(Position, Move, Kind, Next, Take) :-
    \+ safe(Position, Move),
    lands(Position, Move, Piece, Next),
    captures(Next, Take, Piece),
    moves(Next, Take, Kind, _From, _To).

%! sacrifice_told(+Idea, +Position, +Move, +Line)
%  Move is a sacrifice with a name.

% @reason It is the double bishop sacrifice: both are offered, to strip the king of its pawns: Line.
sacrifice_told(double_bishop_sacrifice, _Position, _Move, Line).
% @reason It is the Greek gift: if the king takes the bishop, knight and queen fall on it: Line.
sacrifice_told(greek_gift, _Position, _Move, Line).
% @reason It is the bishop sacrifice on Square: taking it breaks up the king's shelter and lets the queen in: Line.
sacrifice_told(shelter_sacrifice, Position, Move, Line) :-
    moves(Position, Move, bishop, _From, Square).
% @reason The knight only seems to be pinned, as taking the queen runs into Legal's mate: Line.
sacrifice_told(legals_mate, _Position, _Move, Line).
% @reason It is the Fried Liver Attack: the king is drawn out, and the knight on d5 is pinned to it: Line.
sacrifice_told(fried_liver, _Position, _Move, Line).
% @reason Piece is offered on Square, the weak spot beside the king, to draw the king into a check: Line.
sacrifice_told(f_pawn_sacrifice, Position, Move, Line) :-
    lands(Position, Move, Piece, _Next),
    Piece = piece(_, _, Square).

% @reason It is Legal's mate: the queen is gone, but the minor pieces mate by themselves.
explain(Position, Move, legals_mate, mates(2), 1200) :-
    turn(Position, Side),
    seen_by(Side, d1, Home),
    theirs(Position, piece(_, bishop, Home)),
    \+ ours(Position, piece(_, queen, _)),
    minor_pieces_mate(Position, Move).

% minor_pieces_mate(+Position, +Move)
%  Move mates in two with knights and bishops alone, and a bishop takes on f7 on the way.
minor_pieces_mate(Position, Move) :-
    mate_in(Position, Move, 2),
    forall(( member(Ply, [1, 3]), step(Position, Move, Ply, piece(_, Kind, _), _, _) ),
           light_piece(Kind)),
    once(( member(Blow, [1, 3]),
           along(Position, Move, Blow, Before, Step),
           goes_to(Before, Step, bishop, f7)
        )).
