% The name of a tactic, wherever in the line it strikes.
%
% A suggestion must foresee a gain, and looks two moves ahead at most. These rules know which
% piece falls, and look back along the line for the blow that doomed it. In their sentences,
% When is the play that leads up to the blow, and is silent if that is the first move.

:- discontiguous explain/5.

% A blow at once outranks one that needs preparing, which for a mere pawn is a small matter.
explain(Position, Move, Idea, Claim, Weight) :-
    blows(Position, Move, Blows),
    member(blow(Idea, Ply, Spoils, Moves, Before, Blow, Target, Taker), Blows),
    \+ ( Idea == winning_attack, member(Named, Blows), \+ arg(1, Named, winning_attack) ),
    once(motif(Idea, when(Moves), Before, Blow, Target, Taker)),
    claim_on(Position, Spoils, Claim),
    yield(Position, Move, Gain),
    (   Gain < 200, ( Ply > 1 ; Idea == winning_attack )
    ->  Weight is 200 - Ply
    ;   Idea == winning_attack
    ->  Weight is 1020 - Ply
    ;   Weight is 1110 - 10 * Ply
    ).

% A blow may leave the defender so badly off that the line gives up something else, or nothing
% yet. If the score shows as much, the shape is named all the same.
explain(Position, Move, Idea, strikes(Target), Weight) :-
    \+ upshot(Position, Move, mates(_)),
    \+ ( upshot(Position, Move, wins(Gain, _)), Gain >= 200, is_named(Position, Move) ),
    lands(Position, Move, Piece, Next),
    \+ step(Position, Move, 2, _Taker, _Moved, Piece),
    once(( member(Idea-Weight, [fork-330, trapped_piece-320, skewer-310, discovered_attack-300]),
           is_under_threat(Position, Move, Next, Idea, Target),
           motif(Idea, when([Move]), Position, Move, Target, Piece)
         )),
    once(motif(Idea, when([Move]), Position, Move, Target, Piece)),
    shows_in_score(Position, Move, 200).

% is_under_threat(+Position, +Move, +Next, +Idea, -Target)
%  Target is a piece that Move has newly put in danger. Behind a skewer, it must fall.
is_under_threat(Position, Move, Next, Idea, Target) :-
    ours(Next, Target),
    \+ memberchk(Target, [piece(_, pawn, _), piece(_, king, _)]),
    (   Idea == skewer
    ->  once(falls(Position, Move, Target, _Ply))
    ;   once(fresh_threat(Position, Next, _Attacker, Target))
    ).

% blows(+Position, +Move, -Blows)
%  Blows are the moves in the line of Move that have a motif against the piece that it wins.
blows(Position, Move, Blows) :-
    findall(blow(Idea, Ply, Spoils, Moves, Before, Blow, Target, Taker),
            ( spoils(Position, Move, Last, Victim),
              step(Position, Move, Last, Hand, _Moved, _Victim),
              Previous is Last - 1,
              member(Ply, [1, 3, 5, 7]),
              Ply < Last,
              traced_back(Position, Move, Previous, Victim, Ply, Target),
              traced_back(Position, Move, Previous, Hand, Ply, Taker),
              traced_back(Position, Move, Ply, Target, 0, Spoils),
              along(Position, Move, Ply, Before, Blow),
              line_to(Position, Move, Ply, Moves),
              once(motif(Idea, when(Moves), Before, Blow, Target, Taker))
            ),
            Blows).

idea(winning_attack).

%! motif(?Idea, +When, +Position, +Blow, +Target, +Taker)
%  Blow dooms Target, which Taker will take.

% @reason When Pawn runs on, and will promote or cost material.
motif(advanced_pawn, When, Position, Blow, Pawn, Pawn) :-
    lands(Position, Blow, Pawn, _Next).
% @reason When Pawn runs on, and stopping it costs material.
motif(advanced_pawn, When, Position, Blow, Target, _Taker) :-
    Pawn = piece(Side, pawn, Square),
    lands(Position, Blow, Pawn, Next),
    passed(Next, Pawn),
    own_rank(Side, Square, Rank),
    Rank >= 6,
    ours(Next, Target),
    \+ in_check(Next),
    \+ threatens(Next, _Attacker, Target),
    Target \= piece(_, pawn, _).
% @reason When Piece helps Pawn on, which will promote or cost material.
motif(advanced_pawn, When, Position, Blow, Pawn, Pawn) :-
    lands(Position, Blow, Piece, _Next),
    upshot(Position, Blow, wins(Gain, Plies)),
    Gain >= 300,
    Plies =< 5,
    \+ in_check(Position),
    Piece \== Pawn,
    Pawn = piece(_, pawn, _).
% @reason When Piece gets in a Interlude first: Target can still be taken afterwards.
motif(intermezzo, When, Position, Blow, Target, Taker) :-
    threatens(Position, Taker, Target),
    \+ mover(Position, Blow, Taker),
    lands(Position, Blow, Piece, _Next),
    Target \= piece(_, pawn, _),
    (   checks(Position, Blow)
    ->  Interlude = check
    ;   captures(Position, Blow, _Victim),
        Interlude = capture
    ).
% @reason When Piece forks King and Target.
motif(fork, When, Position, Blow, Target, Piece) :-
    lands(Position, Blow, Piece, Next),
    King = piece(_, king, _),
    attacks(Next, Piece, King),
    threatens(Next, Piece, Target),
    \+ ( mover(Position, Blow, Was), threatens(Position, Was, Target) ).
% @reason When Piece uncovers a check from Slider, and attacks Target.
motif(discovered_attack, When, Position, Blow, Target, Piece) :-
    uncovers(Position, Blow, Piece, Slider, piece(_, king, _)),
    after(Position, Blow, Next),
    attacks(Next, Piece, Target).
% @reason When Piece steps out of the way with check, and Slider attacks Target.
motif(discovered_attack, When, Position, Blow, Target, _Taker) :-
    uncovers(Position, Blow, Piece, Slider, Target),
    checks(Position, Blow).
% @reason When Piece attacks Other, and uncovers an attack by Slider on Hidden.
motif(discovered_attack, When, Position, Blow, Target, _Taker) :-
    uncovers(Position, Blow, Piece, Slider, Hidden),
    after(Position, Blow, Next),
    threatens(Next, Piece, Other),
    Other \== Hidden,
    memberchk(Target, [Hidden, Other]),
    both_count(Hidden, Other, Target).
% @reason When Piece forks First and Second.
motif(fork, When, Position, Blow, Target, _Taker) :-
    lands(Position, Blow, Piece, Next),
    threatens(Next, Piece, Target),
    threatens(Next, Piece, Other),
    Other \== Target,
    \+ ( mover(Position, Blow, Was), threatens(Position, Was, Target) ),
    both_count(Target, Other, Target),
    \+ ( step(Position, Blow, 2, Defender, _, Piece), Defender \== Target ),
    \+ ( threatens(Next, Piece, Third), Third \== Target, outranks(Third, Other) ),
    ( outranks(Target, Other) -> First-Second = Target-Other ; First-Second = Other-Target ).
% @reason When Piece steps out of the way, and Slider attacks Target.
motif(discovered_attack, When, Position, Blow, Target, Slider) :-
    uncovers(Position, Blow, Piece, Slider, Target).
% @reason When Piece skewers Front: when it steps aside, Target falls.
motif(skewer, When, Position, Blow, Target, Piece) :-
    lands(Position, Blow, Piece, Next),
    lined_up(Next, Piece, Front, Target),
    ours(Next, Front),
    threatens(Next, Piece, Front),
    step(Position, Blow, 2, Front, _Aside, _Victim),
    \+ worth_more(Target, Front).
% @reason When Piece pins Target to Behind.
motif(pin, When, Position, Blow, Target, _Taker) :-
    lands(Position, Blow, Piece, Next),
    pinned(Next, Target, Piece, Behind),
    Target \= piece(_, pawn, _),
    \+ in_check(Next),
    \+ ( step(Position, Blow, 2, Defender, _, Piece), Defender \== Target ).
% @reason When Piece attacks Target, which is pinned to Behind.
motif(pin, When, Position, Blow, Target, _Taker) :-
    lands(Position, Blow, Piece, Next),
    attacks(Next, Piece, Target),
    pinned(Next, Target, Pinner, Behind),
    Pinner \== Piece,
    Target \= piece(_, pawn, _).
% @reason When Piece attacks Target, and threatens Mate too.
motif(double_attack, When, Position, Blow, Target, _Taker) :-
    When = when(Moves),
    lands(Position, Blow, Piece, Next),
    fresh_threat(Position, Next, Piece, Target),
    \+ step(Position, Blow, 2, _Defender, _, Piece),
    mate_in_the_air(Next, Moves, Mate).
% @reason When Mate is threatened, and there is no good defence.
motif(mate_threat, When, Position, Blow, _Target, _Taker) :-
    When = when(Moves),
    lands(Position, Blow, Piece, Next),
    mate_in_the_air(Next, Moves, Mate),
    \+ ( captures(Position, Blow, _Victim), step(Position, Blow, 2, _Defender, _, Piece) ).
% @reason When Attacker attacks Target, which has no safe square to go to.
motif(trapped_piece, When, Position, Blow, Target, _Taker) :-
    after(Position, Blow, Next),
    threatens(Next, Attacker, Target),
    is_trapped(Next, Target).
% @reason When Piece takes Defender, which guarded Target.
motif(capturing_defender, When, Position, Blow, Target, Taker) :-
    captures(Position, Blow, Defender),
    guards(Position, Defender, Target),
    lands(Position, Blow, Piece, _Next),
    attacks(Position, Taker, Target).
% @reason When Piece draws Defender away from guarding Target.
motif(deflection, When, Position, Blow, Target, Taker) :-
    leaves_post(Position, Blow, Target, Taker, Piece, Defender),
    step(Position, Blow, 2, Defender, _Moved, Piece).
% @reason When Piece drives Defender away from guarding Target.
motif(deflection, When, Position, Blow, Target, Taker) :-
    leaves_post(Position, Blow, Target, Taker, Piece, Defender),
    after(Position, Blow, Next),
    ( attacks(Next, Piece, Defender) ; in_check(Next) ).
% @reason When Piece cuts Defender off from Target.
motif(interference, When, Position, Blow, Target, Taker) :-
    lands(Position, Blow, Piece, Next),
    lined_up(Next, Defender, Piece, Target),
    guards(Position, Defender, Target),
    attacks(Next, Taker, Target),
    Taker \== Piece.
% @reason When Piece pins Defender to Behind, so that it no longer guards Target.
motif(pin, When, Position, Blow, Target, Taker) :-
    lands(Position, Blow, Piece, Next),
    pinned(Next, Defender, Piece, Behind),
    guards(Next, Defender, Target),
    attacks(Next, Taker, Target).
% @reason When Piece lures Lured to Square, where the next move hits it.
motif(attraction, When, Position, Blow, Target, _Taker) :-
    \+ safe(Position, Blow),
    \+ takes_back(Position, Blow),
    lands(Position, Blow, Piece, _Next),
    step(Position, Blow, 2, Lured, Moved, Piece),
    memberchk(Lured, [Target, piece(_, king, _)]),
    Moved = piece(_, _, Square),
    step(Position, Blow, 3, _, Hitter, Victim),
    Victim \== Moved,
    reached(Position, Blow, 3, Later),
    attacks(Later, Hitter, Moved).
% @reason When Piece gives a check that has no good answer.
motif(forcing_check, When, Position, Blow, Target, _Taker) :-
    checks(Position, Blow),
    lands(Position, Blow, Piece, _Next),
    step(Position, Blow, 2, Target, Moved, _Victim),
    step(Position, Blow, 3, _, _, Moved).
% @reason When Piece attacks Target while Saved is under attack too, and both cannot be saved.
motif(double_attack, When, Position, Blow, Target, _Taker) :-
    lands(Position, Blow, Piece, Next),
    step(Position, Blow, 2, Saved, _Moved, none),
    Saved \= piece(_, king, _),
    threatens(Next, _Attacker, Saved),
    Saved \== Target,
    threatens(Next, Piece, Target).
% @reason When Piece attacks Saved while Target is under attack too, and both cannot be saved.
motif(double_attack, When, Position, Blow, Target, _Taker) :-
    lands(Position, Blow, Piece, Next),
    step(Position, Blow, 2, Saved, _Moved, _Victim),
    Saved \== Target,
    Saved \= piece(_, king, _),
    threatens(Next, Piece, Saved),
    threatens(Next, _Another, Target),
    \+ step(Position, Blow, 2, Saved, _, Piece).
% @reason When Piece opens the way for Taker to Target.
motif(clearance, When, Position, Blow, Target, Taker) :-
    step(Position, Blow, 2, Screen, _Moved, Piece),
    lands(Position, Blow, Piece, Next),
    lined_up(Next, Taker, Screen, Target),
    step(Position, Blow, 3, Taker, _, Target).
% @reason When the king is in a mating net: Mate is threatened, and there is no good defence.
motif(mate_threat, When, Position, Blow, _Target, _Taker) :-
    When = when(Moves),
    lands(Position, Blow, Piece, Next),
    \+ step(Position, Blow, 2, _Defender, _, Piece),
    real_threat(Next, Threat, 10000),
    append(Moves, [pass], Lead),
    Mate = later(Lead, Threat).
% @reason When Piece attacks Target, and there is no good answer.
motif(winning_attack, When, Position, Blow, Target, _Taker) :-
    When \= when([_, _, _, _|_]),
    lands(Position, Blow, Piece, Next),
    mover(Position, Blow, Was),
    attacks(Next, Piece, Target),
    \+ attacks(Position, Was, Target),
    \+ step(Position, Blow, 2, _Defender, _, Piece).

% is_named(+Position, +Move)
%  What Move wins is taken at once, or by a tactic that has a name.
is_named(Position, Move) :-
    (   spoils(Position, Move, 1, _Victim)
    ->  true
    ;   blows(Position, Move, Blows),
        once(( member(blow(Idea, _, _, _, _, _, _, _), Blows), Idea \== winning_attack ))
    ).

% both_count(+First, +Second, +Target)
%  An attack on First and Second is a double one. A pawn counts only if it is the Target.
both_count(First, Second, Target) :-
    forall(( member(Pawn, [First, Second]), Pawn = piece(_, pawn, _) ), Target = piece(_, pawn, _)).

% mate_in_the_air(+Position, +Moves, -Mate)
%  The side that waits in Position, which Moves lead to, threatens Mate.
mate_in_the_air(Position, Moves, later(Lead, Mate)) :-
    after_pass(Position, Passed),
    once(checkmates(Passed, Mate)),
    append(Moves, [pass], Lead).

%! is_trapped(+Position, +Piece)
%  Piece has no safe square to go to.
is_trapped(Position, Piece) :-
    Piece \= piece(_, pawn, _),
    \+ in_check(Position),
    \+ pinned(Position, Piece, _Pinner, _Behind),
    \+ ( mover(Position, Flight, Piece), safe(Position, Flight) ).

% leaves_post(+Position, +Blow, +Target, +Taker, -Piece, -Defender)
%  In answer to Piece, Defender stops guarding Target, which Taker attacks.
leaves_post(Position, Blow, Target, Taker, Piece, Defender) :-
    lands(Position, Blow, Piece, Next),
    step(Position, Blow, 2, Defender, Moved, _Victim),
    guards(Next, Defender, Target),
    reached(Position, Blow, 2, Then),
    attacks(Then, Taker, Target),
    \+ guards(Then, Moved, Target).
