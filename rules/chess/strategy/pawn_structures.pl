% Pawns change slowly, so their structure tells each side what to do for many moves to come.
%
% Each structure below has its shape, its name, a plan for each side, and the moves that are steps
% of those plans. A step is a reason for a move. A plan is told only if a verified line has a step
% of it. Squares are named as each side sees them, so d4 is also Black's d5.

:- discontiguous pawn_structure/2, structure_name/1, structure_plan/3, plan_step/5.

%! pawn_structure(+Position, ?Structure)
%  The pawns form Structure.
%  @working

%! structure_name(+Structure)
%  Structure has a name.

%! structure_plan(+Structure, +Side, +Steps)
%  Side has a plan in Structure, and Steps are moves of it.

%! plan_step(+Structure, +Side, +Position, +Move, -Weight)
%  Move is a step of the plan of Side in Structure.
%  A step of Weight 0 agrees with the plan, but is too common to be the reason for a move.

explain(Position, Move, Idea, Claim, Weight) :-
    idea_of_structure(Idea, Structure),
    pawn_structure(Position, Structure),
    turn(Position, Side),
    once(plan_step(Structure, Side, Position, Move, Weight)),
    Weight > 0,
    has_free_hand(Position, Move),
    plan_claim(Position, Move, Idea, Claim).

idea(Idea) :-
    idea_of_structure(Idea, _Structure).

% idea_of_structure(?Idea, ?Structure)
%  Idea is that of playing by the plans of Structure. The more telling structures come first.
idea_of_structure(isolated_queens_pawn, isolani(_Owner)).
idea_of_structure(hanging_pawns, hanging(_Owner)).
idea_of_structure(carlsbad, carlsbad(_Minority)).
idea_of_structure(locked_chain, chain(_Owner, _Base, _Head)).
idea_of_structure(pawn_majority, majorities(_Wings)).

% structure_in_play(+Position, +Moves, -Idea, -Structure, -Plans)
%  The lines of Moves, of which the first is the best, agree with Plans for Structure.
%  Plans has a Side-Steps pair for each side whose plan they show, the side to move first.
structure_in_play(Position, [Best|Others], Idea, Structure, Plans) :-
    idea_of_structure(Idea, Structure),
    \+ disabled(Idea),
    pawn_structure(Position, Structure),
    upshot(Position, Best, level),
    material_lead(Position, Lead),
    abs(Lead) =< 100,
    turn(Position, Mover),
    opponent(Mover, Waiter),
    findall(Side-Steps,
            ( member(Side, [Mover, Waiter]),
              once(( member(Move, [Best|Others]),
                     steps_in_line(Position, Move, Structure, Side, Steps)
                  ))
            ),
            Plans),
    Plans \== [].

% steps_in_line(+Position, +Move, +Structure, +Side, -Steps)
%  Steps are the first one or two moves that Side makes by its plan in the line of Move.
steps_in_line(Position, Move, Structure, Side, Steps) :-
    findall(later(Lead, Step),
            ( along(Position, Move, Ply, Before, Step),
              Ply =< 10,
              turn(Before, Side),
              pawn_structure(Before, Structure),
              \+ takes_back(Before, Step),
              once(plan_step(Structure, Side, Before, Step, _Weight)),
              Previous is Ply - 1,
              line_to(Position, Move, Previous, Lead)
            ),
            [First|Rest]),
    (   member(Second, Rest), \+ have_same_goal(First, Second)
    ->  Steps = [First, Second]
    ;   Steps = [First]
    ).

% have_same_goal(+First, +Second)
%  The later moves First and Second go to one square.
have_same_goal(later(_, First), later(_, Second)) :-
    sub_atom(First, 2, 2, _, Square),
    sub_atom(Second, 2, 2, _, Square).

% The isolated queen's pawn gives room and open lines now, and is a weakness later.

pawn_structure(Position, isolani(Owner)) :-
    opponent(Owner, Other),
    pawn_on(Position, Owner, d4),
    forall(member(File-Count, [c-0, d-1, e-0]), pawns_on_file(Position, Owner, File, Count)),
    pawns_on_file(Position, Other, d, 0),
    seen_by(Owner, d4, Square),
    \+ passed(Position, piece(Owner, pawn, Square)),
    \+ attacks(Position, piece(Other, pawn, _), piece(Owner, pawn, Square)),
    has_pieces(Position).

% @reason Owner has an isolated queen's pawn on Square.
structure_name(isolani(Owner)) :-
    seen_by(Owner, d4, Square).

% @reason Owner's plan is to play actively before the pawn becomes weak, or to break with Break. The line has Steps.
structure_plan(isolani(Owner), Owner, Steps) :-
    seen_by(Owner, d5, Break).
% @reason Side's plan is to hold Stop, trade pieces and then go after the pawn. The line has Steps.
structure_plan(isolani(Owner), Side, Steps) :-
    opponent(Owner, Side),
    seen_by(Owner, d5, Stop).

% @reason The isolated pawn breaks with Move before it can be blockaded, which opens lines for the pieces.
plan_step(isolani(Owner), Owner, Position, Move, 95) :-
    goes_to(Position, Move, pawn, d5),
    trades_pawns(Position, Move).
% @reason The knight takes the post on Square that the isolated pawn gives it, to play for an attack.
plan_step(isolani(Owner), Owner, Position, Move, 84) :-
    goes_to(Position, Move, knight, e5),
    \+ game_stage(Position, ending),
    stays_on_board(Position, Move, piece(_, _, Square), _Next).
% @reason Piece gets behind the break Break, by which the isolated pawn frees itself.
plan_step(isolani(Owner), Owner, Position, Move, 82) :-
    seen_by(Owner, d5, Break),
    once(( follows_with(Position, Move, Before, Step), moves(Before, Step, pawn, From, Break) )),
    stays_on_board(Position, Move, Piece, _Next),
    (   newly_controls(Position, Move, Piece, Break)
    ;   Piece = piece(_, rook, Post), file(Post, d), newly_controls(Position, Move, Piece, From)
    ).
% @reason With an isolated pawn Owner must play actively, and Piece turns towards the kingside.
plan_step(isolani(Owner), Owner, Position, Move, 70) :-
    turns_to_king(Position, Move, Piece).
plan_step(isolani(Owner), Owner, Position, Move, 0) :-
    takes_open_line(Position, Move).
% @reason Piece blockades the isolated pawn: no pawn can drive it from Stop.
plan_step(isolani(Owner), Side, Position, Move, 90) :-
    opponent(Owner, Side),
    goes_to(Position, Move, Kind, d4),
    light_piece(Kind),
    stays_on_board(Position, Move, Piece, _Next),
    Piece = piece(_, _, Stop).
% @reason Piece heads for Stop, to blockade the isolated pawn.
plan_step(isolani(Owner), Side, Position, Move, 86) :-
    opponent(Owner, Side),
    seen_by(Owner, d5, Stop),
    stays_on_board(Position, Move, Piece, _Next),
    Piece = piece(_, Kind, _),
    light_piece(Kind),
    once(( member(Ply, [3, 5, 7]), step(Position, Move, Ply, Piece, piece(_, _, Stop), none) )).
% @reason Piece is traded for Victim: the fewer pieces are left, the weaker the isolated pawn is.
plan_step(isolani(Owner), Side, Position, Move, 78) :-
    opponent(Owner, Side),
    trades_pieces(Position, Move, Piece, Victim),
    reached(Position, Move, 2, Later),
    pawn_structure(Later, isolani(Owner)).
% @reason Piece attacks the isolated pawn on Square, which no pawn can guard.
plan_step(isolani(Owner), Side, Position, Move, 76) :-
    opponent(Owner, Side),
    seen_by(Owner, d4, Square),
    brings_to_bear(Position, Move, Piece, Square).
% @reason Piece watches Stop, so that the isolated pawn stays where it is.
plan_step(isolani(Owner), Side, Position, Move, 70) :-
    opponent(Owner, Side),
    seen_by(Owner, d5, Stop),
    \+ stands(Position, piece(_, _, Stop)),
    brings_to_bear(Position, Move, Piece, Stop).
% @reason It makes room for the bishop on Post, which will watch Stop in front of the isolated pawn.
plan_step(isolani(Owner), Side, Position, Move, 76) :-
    opponent(Owner, Side),
    moves(Position, Move, pawn, Post, _To),
    seen_by(Side, b2, Post),
    seen_by(Owner, d5, Stop),
    once(( follows_with(Position, Move, Before, Step), moves(Before, Step, bishop, _From, Post) )).

% Hanging pawns are strong while they stand abreast and either may advance.

pawn_structure(Position, hanging(Owner)) :-
    opponent(Owner, Other),
    pawn_on(Position, Owner, c4),
    pawn_on(Position, Owner, d4),
    forall(member(File-Count, [b-0, c-1, d-1, e-0]), pawns_on_file(Position, Owner, File, Count)),
    forall(member(File, [c, d]), pawns_on_file(Position, Other, File, 0)).

% @reason Owner has hanging pawns on Left and Right.
structure_name(hanging(Owner)) :-
    seen_by(Owner, c4, Left),
    seen_by(Owner, d4, Right).

% @reason Owner's plan is to back the pawns up, attack behind them, and break with Break. The line has Steps.
structure_plan(hanging(Owner), Owner, Steps) :-
    seen_by(Owner, d5, Break).
% @reason Side's plan is to trade pieces and attack the pawns until one has to advance. The line has Steps.
structure_plan(hanging(Owner), Side, Steps) :-
    opponent(Owner, Side).

% @reason The hanging pawns break with Move, which opens lines for the pieces behind them.
plan_step(hanging(Owner), Owner, Position, Move, 95) :-
    goes_to(Position, Move, pawn, d5),
    once(attacks_pawn_with(Position, Move, _Target)).
% @reason Piece backs up the hanging pawn on Square, so that the two can stay abreast.
plan_step(hanging(Owner), Owner, Position, Move, 72) :-
    hanging_square(Owner, Square),
    brings_to_bear(Position, Move, Piece, Square).
% @reason The hanging pawns give Owner room for an attack, and Piece turns towards the kingside.
plan_step(hanging(Owner), Owner, Position, Move, 70) :-
    turns_to_king(Position, Move, Piece).
% @reason The pawn strikes at the hanging pawns, to make one of them advance or be traded.
plan_step(hanging(Owner), Side, Position, Move, 90) :-
    opponent(Owner, Side),
    hanging_square(Owner, Square),
    attacks_pawn_with(Position, Move, Square).
% @reason Piece attacks the hanging pawn on Square, which no pawn guards.
plan_step(hanging(Owner), Side, Position, Move, 78) :-
    opponent(Owner, Side),
    hanging_square(Owner, Square),
    brings_to_bear(Position, Move, Piece, Square).
% @reason Piece is traded for Victim: the fewer pieces are left, the weaker the hanging pawns are.
plan_step(hanging(Owner), Side, Position, Move, 76) :-
    opponent(Owner, Side),
    trades_pieces(Position, Move, Piece, Victim),
    reached(Position, Move, 2, Later),
    pawn_structure(Later, hanging(Owner)).

% hanging_square(+Owner, -Square)
%  One of the hanging pawns of Owner stands on Square.
hanging_square(Owner, Square) :-
    member(Named, [c4, d4]),
    seen_by(Owner, Named, Square).

% In the Carlsbad one side has traded its c-pawn for the other's e-pawn. Each plays on the wing
% where it has the half-open file, and two queenside pawns attack three.

pawn_structure(Position, carlsbad(Minority)) :-
    opponent(Minority, Other),
    pawn_on(Position, Minority, d4),
    pawn_on(Position, Other, d4),
    forall(member(File-Count, [b-1, c-0, d-1, e-1]),
           pawns_on_file(Position, Minority, File, Count)),
    forall(member(File-Count, [b-1, c-1, d-1, e-0]), pawns_on_file(Position, Other, File, Count)),
    once(( pawn_on(Position, Minority, e3) ; pawn_on(Position, Minority, e2) )),
    once(( pawn_on(Position, Other, c3) ; pawn_on(Position, Other, c2) )),
    \+ sheltered(Position, _Side, queenside).

% @reason The Carlsbad, in which Minority has the half-open c-file and Other the e-file.
structure_name(carlsbad(Minority)) :-
    opponent(Minority, Other).

% @reason Minority's plan is to press on the c-file, with the minority attack First and Second, or to break with Break. The line has Steps.
structure_plan(carlsbad(Minority), Minority, Steps) :-
    maplist(seen_by(Minority), [b4, b5, e4], [First, Second, Break]).
% @reason Side's plan is to hold the queenside, and to use Post and the e-file for an attack on the kingside. The line has Steps.
structure_plan(carlsbad(Minority), Side, Steps) :-
    opponent(Minority, Side),
    seen_by(Side, e5, Post).

% @reason It is the minority attack: the b-pawn goes for Target, to leave a weak pawn on that wing.
plan_step(carlsbad(Minority), Minority, Position, Move, 95) :-
    minority_advance(Position, Move),
    seen_by(Minority, c6, Square),
    Target = piece(_, pawn, Square),
    theirs(Position, Target).
% @reason It prepares the minority attack, in which the b-pawn advances to Lever.
plan_step(carlsbad(Minority), Minority, Position, Move, 88) :-
    member(Kind-Named, [rook-b1, pawn-a3, pawn-a4]),
    goes_to(Position, Move, Kind, Named),
    once(( follows_with(Position, Move, Before, Step), minority_advance(Before, Step) )),
    seen_by(Minority, b5, Lever).
% @reason It plays for the break Break, to use the extra centre pawn of the Carlsbad structure.
plan_step(carlsbad(Minority), Minority, Position, Move, 86) :-
    goes_to(Position, Move, pawn, f3),
    once(( follows_with(Position, Move, Before, Step), goes_to(Before, Step, pawn, e4) )),
    seen_by(Minority, e4, Break).
% @reason The pawn breaks with Move, to use the extra centre pawn of the Carlsbad structure.
plan_step(carlsbad(Minority), Minority, Position, Move, 86) :-
    goes_to(Position, Move, pawn, e4),
    \+ captures(Position, Move, _Victim).
% @reason The rook takes the half-open c-file, where Minority's play lies in the Carlsbad structure.
plan_step(carlsbad(Minority), Minority, Position, Move, 72) :-
    takes_file(Position, Move, c).
% @reason The knight takes Post, from which Side attacks the kingside in the Carlsbad structure.
plan_step(carlsbad(Minority), Side, Position, Move, 84) :-
    opponent(Minority, Side),
    goes_to(Position, Move, knight, e5),
    sheltered(Position, Minority, kingside),
    stays_on_board(Position, Move, piece(_, _, Post), _Next).
% @reason The pawn holds back Advance, and with it the minority attack.
plan_step(carlsbad(Minority), Side, Position, Move, 74) :-
    opponent(Minority, Side),
    \+ game_stage(Position, opening),
    pawn_on(Position, Side, c3),
    member(Named-From-Next, [a4-b2-b4, a3-b4-b5]),
    goes_to(Position, Move, pawn, Named),
    pawn_on(Position, Minority, From),
    seen_by(Minority, Next, Advance).
% @reason The rook takes the half-open e-file, where Side's play lies in the Carlsbad structure.
plan_step(carlsbad(Minority), Side, Position, Move, 72) :-
    opponent(Minority, Side),
    takes_file(Position, Move, e).
% @reason Piece turns towards the kingside, where Side's play lies in the Carlsbad structure.
plan_step(carlsbad(Minority), Side, Position, Move, 70) :-
    opponent(Minority, Side),
    turns_to_king(Position, Move, Piece).

% minority_advance(+Position, +Move)
%  Move pushes the b-pawn to its fourth or fifth rank, and attacks no piece.
minority_advance(Position, Move) :-
    member(Named, [b4, b5]),
    goes_to(Position, Move, pawn, Named),
    \+ captures(Position, Move, _Victim),
    \+ ( lands(Position, Move, Pawn, Next), attacks(Next, Pawn, piece(_, Kind, _)), Kind \== pawn ).

% A locked chain points to the wing where its owner has more room. It is attacked at its base.

pawn_structure(Position, chain(Owner, Base, Head)) :-
    opponent(Owner, Other),
    member([Back, Front, Facing, Behind], [[d4, e5, d4, e3], [e4, d5, e4, d3]]),
    pawn_on(Position, Owner, Front),
    pawn_on(Position, Owner, Back),
    pawn_on(Position, Other, Facing),
    pawn_on(Position, Other, Behind),
    seen_by(Owner, Back, Base),
    seen_by(Owner, Front, Head).

% @reason Locked pawn chains, with Owner's running from Base to Head.
structure_name(chain(Owner, Base, Head)).

% @reason Owner's plan is to hold Base and play on the Wing, where the chain points, with Break as the break. The line has Steps.
structure_plan(chain(Owner, Base, Head), Owner, Steps) :-
    chain_points(Owner, Head, Wing, Break).
% @reason Side's plan is to attack the chain, at its base on Base or at its head. The line has Steps.
structure_plan(chain(Owner, Base, _Head), Side, Steps) :-
    opponent(Owner, Side).

% @reason The pawn breaks with Move, on the Wing, where Owner's pawn chain points.
plan_step(chain(Owner, _Base, Head), Owner, Position, Move, 92) :-
    chain_points(Owner, Head, Wing, Break),
    moves(Position, Move, pawn, _From, Break),
    \+ captures(Position, Move, _Victim).
% @reason It prepares the break Break on the Wing, where Owner's pawn chain points.
plan_step(chain(Owner, _Base, Head), Owner, Position, Move, 86) :-
    chain_points(Owner, Head, Wing, Break),
    newly_supports(Position, Move, Break),
    once(( follows_with(Position, Move, Before, Step), moves(Before, Step, pawn, _, Break) )).
% @reason Piece shores up Base, the base of the pawn chain, which is under attack.
plan_step(chain(Owner, Base, _Head), Owner, Position, Move, 80) :-
    once(attacks(Position, _Attacker, piece(Owner, pawn, Base))),
    stays_on_board(Position, Move, Piece, _Next),
    newly_controls(Position, Move, Piece, Base).
% @reason The pawn gains ground on the Wing, where Owner's pawn chain points.
plan_step(chain(Owner, _Base, Head), Owner, Position, Move, 72) :-
    chain_points(Owner, Head, Wing, _Break),
    stays_on_board(Position, Move, piece(Owner, pawn, Square), _Next),
    on_wing(Square, Wing),
    own_rank(Owner, Square, Rank),
    Rank >= 4.
% @reason The pawn strikes at Base, the base of the pawn chain: if that goes, Head is weak too.
plan_step(chain(Owner, Base, Head), Side, Position, Move, 95) :-
    opponent(Owner, Side),
    attacks_pawn_with(Position, Move, Base).
% @reason The pawn strikes at Head, the head of the pawn chain that cramps Side.
plan_step(chain(Owner, _Base, Head), Side, Position, Move, 90) :-
    opponent(Owner, Side),
    attacks_pawn_with(Position, Move, Head).
% @reason It prepares Break, to strike at the base of the pawn chain on Base.
plan_step(chain(Owner, Base, _Head), Side, Position, Move, 88) :-
    opponent(Owner, Side),
    once(( follows_with(Position, Move, Before, Step), attacks_pawn_with(Before, Step, Base) )),
    moves(Before, Step, pawn, _From, Break),
    (   newly_supports(Position, Move, Break)
    ;   \+ moves(Position, Step, _, _, _),
        moves(Position, Move, _Kind, Left, _To),
        file(Left, File),
        file(Break, File)
    ).
% @reason Piece adds to the pressure on Base, the base of the pawn chain.
plan_step(chain(Owner, Base, _Head), Side, Position, Move, 80) :-
    opponent(Owner, Side),
    once(attacks(Position, _Attacker, piece(Owner, pawn, Base))),
    brings_to_bear(Position, Move, Piece, Base).

% chain_points(+Owner, +Head, -Wing, -Break)
%  The chain of Owner that ends on Head points to the Wing, where a pawn can break on Break.
chain_points(Owner, Head, Wing, Break) :-
    member(Front-Wing-Named, [e5-kingside-f5, d5-queenside-c5]),
    seen_by(Owner, Front, Head),
    seen_by(Owner, Named, Break).

% A majority on one wing can make a passed pawn, unless it is doubled. An open centre file must
% part the wings.

pawn_structure(Position, majorities(Wings)) :-
    once(( member(Parting, [4, 5]),
           \+ pawn_at(Position, white, Parting, _),
           \+ pawn_at(Position, black, Parting, _)
        )),
    findall(majority(Side, Wing), has_majority(Position, Parting, Side, Wing), Wings),
    Wings \== [].

% has_majority(+Position, +Parting, -Side, -Wing)
%  On the Wing, beyond column Parting, Side has pawns on more files than the opponent has pawns.
has_majority(Position, Parting, Side, Wing) :-
    member(Wing-Sign, [queenside-(-1), kingside-1]),
    opponent(Side, Other),
    setof(Column,
          Rank^( pawn_at(Position, Side, Column, Rank), Sign * (Column - Parting) > 0 ),
          Columns),
    aggregate_all(count,
                  ( pawn_at(Position, Other, Facing, _), Sign * (Facing - Parting) > 0 ),
                  Theirs),
    length(Columns, Ours),
    Theirs > 0,
    Ours > Theirs,
    \+ ( passed(Position, piece(Side, pawn, Square)),
         square(Square, Passer, _),
         memberchk(Passer, Columns)
       ).

% @reason Rival majorities, First's on the queenside and Second's on the kingside.
structure_name(majorities([majority(First, queenside), majority(Second, kingside)])) :-
    opponent(First, Second).
% @reason Side has a pawn majority on the Wing.
structure_name(majorities([majority(Side, Wing)|_])).

% @reason Side's plan is to advance the Wing majority and make a passed pawn. The line has Steps.
structure_plan(majorities(Wings), Side, Steps) :-
    memberchk(majority(Side, Wing), Wings).

% @reason Side's pawn majority on the Wing starts to roll, to make a passed pawn.
plan_step(majorities(Wings), Side, Position, Move, 80) :-
    game_stage(Position, ending),
    member(majority(Side, Wing), Wings),
    advances_on(Position, Move, Wing),
    once(( follows_with(Position, Move, Before, Step), advances_on(Before, Step, Wing) )).

% advances_on(+Position, +Move, +Wing)
%  Move pushes a pawn on the Wing to its fourth rank or beyond.
advances_on(Position, Move, Wing) :-
    turn(Position, Side),
    moves(Position, Move, pawn, _From, Square),
    on_wing(Square, Wing),
    own_rank(Side, Square, Rank),
    Rank >= 4,
    \+ captures(Position, Move, _Victim).
