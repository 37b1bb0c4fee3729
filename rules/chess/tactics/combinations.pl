% Combinations: moves that the count shows to win by force, and what they win.
%
% The themes start from here. Few moves pass the count, so a theme can afford a close
% look at each, to see whether it is the reason why the move works.

%! forcing_win(+Position, ?Move, -Gain)
%  Move mates, or wins Gain by force, which is more than it takes at once.
forcing_win(Position, Move, Gain) :-
    forcing_wins(Position, Wins),
    member(Move-Gain, Wins).

% forcing_wins(+Position, -Wins)
%  Wins are the moves that win by force, as Move-Gain pairs.
:- table forcing_wins/2.
forcing_wins(Position, Wins) :-
    findall(Move-Gain,
            ( nets(Position, Move, Gain),
              Gain >= 100,
              exchange(Position, Move, AtOnce),
              Gain > AtOnce
            ),
            Wins).

%! combination(+Position, ?Move, -Gain)
%  Move wins Gain in material by force.
combination(Position, Move, Gain) :-
    forcing_win(Position, Move, Gain),
    \+ mating(Gain).

% sequel(+Position, +Move, ?Reply, -Then, -Plan)
%  Reply, the best one or the one that takes the bait, leads to Then, where Plan follows.
sequel(Position, Move, Reply, Then, Plan) :-
    main_line(Position, Move, Best, _Net),
    after(Position, Move, Next),
    (   Reply = Best
    ;   lands(Position, Move, Piece, Next),
        captures(Next, Reply, Piece),
        Reply \== Best
    ),
    after(Next, Reply, Then),
    follow_up(Then, Plan, _Gain).

%! prize(+Position, +Move, -Piece)
%  Piece falls if Move gets its best reply.
prize(Position, Move, Piece) :-
    main_line(Position, Move, Reply, _Net),
    once(sequel(Position, Move, Reply, _Then, Plan)),
    (   Plan = take(_, piece(Side, Kind, Square))
    ;   Plan = check(_, piece(Side, Kind, Square))
    ),
    after(Position, Move, Next),
    (   moves(Next, Reply, Kind, Home, Square)
    ->  Piece = piece(Side, Kind, Home)
    ;   Piece = piece(Side, Kind, Square)
    ).

% promises(+Position, +Move, +Targets, -Claim, -Gain)
%  Move, aimed at Targets, can be expected to bear out Claim.
%  A theme that only helps to mate leaves the credit to the mate.
promises(Position, Move, Targets, Claim, Gain) :-
    nets(Position, Move, Net),
    (   mate_length(Net, Moves)
    ->  Claim-Gain = mates(Moves)-1000
    ;   findall(Piece, spoil(Position, Move, Targets, Piece), Found),
        sort(Found, Pieces),
        material_claim(Pieces, Claim),
        Gain = Net
    ).

% spoil(+Position, +Move, +Targets, -Piece)
%  Piece may be what Move wins.
spoil(Position, Move, Targets, Piece) :-
    (   member(Piece, Targets)
    ;   prize(Position, Move, Piece)
    ),
    Piece \= piece(_, king, _).

% material_claim(+Pieces, -Claim)
%  Claim says that one of Pieces is won.
material_claim([], positional).
material_claim([Piece], wins(Piece)).
material_claim([First, Second|Others], wins_one_of([First, Second|Others])).

%! survives(+Position, +Move)
%  The piece that makes Move is not simply given up.
survives(Position, Move) :-
    (   safe(Position, Move)
    ->  true
    ;   lands(Position, Move, Piece, Next),
        main_line(Position, Move, Reply, _Net),
        \+ captures(Next, Reply, Piece)
    ).

%! hits_home(+Position, +Move, +Targets)
%  The attack on Targets is what wins, even if the piece that makes Move is traded off.
hits_home(Position, Move, Targets) :-
    survives(Position, Move),
    lands(Position, Move, Piece, Next),
    main_line(Position, Move, Reply, _Net),
    \+ ( captures(Next, Reply, Piece),
         prize(Position, Move, Prize),
         \+ memberchk(Prize, Targets),
         \+ mover(Next, Reply, Prize)
       ),
    forall(( member(Pawn, Targets), Pawn = piece(_, pawn, _) ),
           ( prize(Position, Move, Prize), memberchk(Prize, Targets) )).

%! fresh_threat(+Position, +Next, ?Attacker, ?Target)
%  Attacker threatens Target in Next, and nothing did so before.
fresh_threat(Position, Next, Attacker, Target) :-
    turn(Position, Side),
    Attacker = piece(Side, _, _),
    threatens(Next, Attacker, Target),
    \+ threatens(Position, _Earlier, Target).

%! pinned(+Position, ?Piece, ?Pinner, ?Behind)
%  Pinner pins Piece to Behind.
pinned(Position, Piece, Pinner, Behind) :-
    Piece = piece(Side, Kind, _),
    Behind = piece(Side, Dearer, _),
    Pinner = piece(Other, Slider, _),
    opponent(Side, Other),
    lined_up(Position, Pinner, Piece, Behind),
    dearer(Dearer, Kind),
    (   dearer(Dearer, Slider)
    ->  true
    ;   \+ guards(Position, _Guard, Behind)
    ).

%! dearer(+Kind, +Lesser)
%  A Kind is worth more than a Lesser.
dearer(Kind, Lesser) :-
    worth(Kind, More),
    worth(Lesser, Less),
    More > Less.
