% The three tests that a reason must pass, once the search has spoken.
%
% Any rule file, a user's too, adds to two more predicates. They are given a move, and may
% read its line and put small questions to the search:
%
%     explain(Position, Move, Idea, Claim, Weight)
%     criticise(Position, Move, Idea, Claim, Weight)
%
% What they say, and what the suggestions and cautions said before the search, must then pass
% three tests. The line bears it out. It is not equally true of the moves that this one is
% compared with. And it matters. telling.pl chooses among the reasons that pass.
%
% A reason is reason(Module:Hook, Idea, Claim, Weight), where Hook names the predicate that gave it.

%! explain(+Position, +Move, ?Idea, -Claim, -Weight)
%  Idea is what Move is for.
%  Weight is 10000 for a mate, about 1000 for a gain of material, 200 to 900 for a threat that
%  is met, 100 to 200 for one that is made, and less for a quiet idea.
:- dynamic explain/5.

%! criticise(+Position, +Move, ?Idea, -Claim, -Weight)
%  Idea is what is wrong with Move.
:- dynamic criticise/5.

%! rival(?Position, ?Move, ?Elsewhere, ?Other)
%  Move is compared with Other.
%  Other is played in Elsewhere, which is Position unless one reply is compared after two moves.
:- dynamic rival/4.

%! questioned(?Position, ?Move)
%  Move is the pupil's, and a better one is being explained.
:- dynamic questioned/2.

% compare_with(+Position, +Move, +Rivals, +Questioned)
%  Move is now compared with the Elsewhere-Other pairs Rivals. Questioned lists the pupil's move.
compare_with(Position, Move, Rivals, Questioned) :-
    forget_comparisons,
    forall(member(Elsewhere-Other, Rivals), assertz(rival(Position, Move, Elsewhere, Other))),
    forall(member(Asked, Questioned), assertz(questioned(Position, Asked))).

% forget_comparisons
%  No move is compared with another.
forget_comparisons :-
    retractall(rival(_, _, _, _)),
    retractall(questioned(_, _)).

% passes(+Position, +Move, +Reason, -Rank)
%  Reason passes the three tests, and the higher its Rank the sooner it is told.
passes(Position, Move, Reason, Rank) :-
    once(matters(Position, Move, Reason, Rank)),
    is_borne_out(Position, Move, Reason),
    tells_apart(Position, Move, Reason).

% is_borne_out(+Position, +Move, +Reason)
%  The line of Move does not contradict Reason.
is_borne_out(Position, Move, reason(Module:_Hook, _Idea, Claim, _Weight)) :-
    \+ claim_status(Module, Position, Move, Claim, fails).

% tells_apart(+Position, +Move, +Reason)
%  Reason is true of half of the rivals of Move at most, and so not of a single one.
tells_apart(Position, _Move, Reason) :-
    \+ questioned(Position, _Worse),
    is_always_news(Reason),
    !.
tells_apart(Position, Move, Reason) :-
    aggregate_all(count, rival(Position, Move, _, _), Rivals),
    aggregate_all(count,
                  ( rival(Position, Move, Elsewhere, Other),
                    once(equally_true(Position-Move, Elsewhere-Other, Reason))
                  ),
                  Alike),
    Alike * 2 =< Rivals.

% is_always_news(+Reason)
%  Reason is worth telling though the rivals share it, except to prefer one move to the pupil's.
%  The rules suggest hardly a move that ignores a threat or a gain, but most moves do. And a
%  drawn ending has its name however many moves draw.
is_always_news(reason(chess:_, Idea, Claim, _Weight)) :-
    (   is_gain(Claim)
    ;   memberchk(Claim, [stops(_), restores(_), takes(_), answers_check(_), obliged])
    ;   memberchk(Idea, [known_draw, wrong_bishop])
    ).

% equally_true(+Played, +Rival, +Reason)
%  Reason could be given for Rival as well as for Played. Both are Position-Move pairs.
equally_true(Position-Move, Elsewhere-Other, reason(_, _, Claim, _)) :-
    ( is_gain(Claim) ; Claim = takes(_) ),
    !,
    yield(Position, Move, Ours),
    yield(Elsewhere, Other, Theirs),
    Theirs >= Ours.
equally_true(Position-Move, Elsewhere-Other, reason(_, _, loses(_), _)) :-
    !,
    gain_and_loss(Position, Move, _Gain, Ours),
    gain_and_loss(Elsewhere, Other, _Taken, Theirs),
    Theirs >= Ours.
equally_true(_Played, Elsewhere-Other, reason(Module:caution, Idea, _Claim, _Cost)) :-
    !,
    Module:caution(Elsewhere, Other, Idea, _).
equally_true(_Played, Elsewhere-Other, reason(Module:Hook, Idea, Claim, _Weight)) :-
    Idea \== known_case,
    (   claim_status(Module, Elsewhere, Other, Claim, holds)
    ;   call(Module:Hook, Elsewhere, Other, Idea, Claim, _),
        \+ claim_status(Module, Elsewhere, Other, Claim, fails)
    ).

% matters(+Position, +Move, +Reason, -Rank)
%  Move would be worse without Reason, or Reason names what its line then does.
%  An explaining rule has read the line for itself. A coach's own idea is taken on trust.
matters(_Position, _Move, reason(_:Hook, _Idea, _Claim, Weight), Weight) :-
    memberchk(Hook, [explain, criticise]).
matters(_Position, _Move, reason(user:suggest, _Idea, _Claim, Gain), Gain).
matters(Position, Move, reason(chess:suggest, Idea, Claim, Gain), Rank) :-
    ( is_gain(Claim), Idea == advanced_pawn -> true ; \+ is_vague(Idea) ),
    suggestion_matters(Position, Move, Idea, Claim, Gain, Rank).
matters(Position, Move, reason(chess:caution, Idea, _Claim, Cost), Cost) :-
    caution_matters(Position, Move, Idea, Cost).

% is_vague(?Idea)
%  Idea is enough to try a move, but is only a hope, or is told better from the line.
is_vague(Idea) :-
    member(Idea, [ active_king, activity, advanced_pawn, central_rook, centralisation,
                   connects_rooks, counterattack, defensive_move, development, discovered_check,
                   drives_away, escape_check, exposed_king, forcing_check, forcing_move,
                   forcing_trade, frees_bishop, good_trade, greek_gift, hanging_pawn,
                   hanging_piece, king_attack, manoeuvre, mate_in_3, mate_threat, mating_attack,
                   offers_trade, passed_pawn, pawn_break, pawn_chain, pawn_trade,
                   prepares_attack, pressure, recapture, restraint, sacrifice, save_piece,
                   simplification, space, speculation, waiting_move, winning_exchange
                 ]).

% suggestion_matters(+Position, +Move, +Idea, +Claim, +Gain, -Rank)
%  The line of Move does what Idea suggested it for.
suggestion_matters(_Position, _Move, _Idea, mates(_), Gain, Gain).
suggestion_matters(_Position, _Move, _Idea, draws, _Gain, 800).
suggestion_matters(_Position, _Move, _Idea, textbook, Gain, Rank) :-
    Rank is max(Gain, 1000).
suggestion_matters(_Position, _Move, only_move, _Claim, _Gain, 500).
suggestion_matters(Position, Move, Idea, Claim, _Gain, Rank) :-
    is_gain(Claim),
    upshot(Position, Move, wins(Won, _)),
    ( Won >= 200 -> Rank = 1050 ; Rank = 198 ),
    \+ ( memberchk(Idea, [fork, double_attack, pin, skewer, trapped_piece]),
         step(Position, Move, 1, _Piece, Moved, _Victim),
         step(Position, Move, 2, _Taker, _, Moved)
       ),
    prey(Position, Move, Prey),
    arg(1, Claim, Named),
    ( Named == Prey ; is_list(Named), memberchk(Prey, Named) ).
suggestion_matters(Position, Move, Idea, positional, Gain, Gain) :-
    (   planned(Position, _Method, Idea, Move, _)
    ;   memberchk(Idea, [book_move, opening_line, known_case, unstoppable_pawn])
    ).
suggestion_matters(Position, Move, Idea, positional, Gain, Rank) :-
    \+ ( memberchk(Idea, [open_file, half_open_file]), is_hemmed_in(Position, Move) ),
    yield(Position, Move, Net),
    between(-100, 100, Net),
    keeps_its_post(Position, Move),
    ( Idea == outpost -> Rank = 80 ; Rank is min(Gain + 25, 70) ).

% is_hemmed_in(+Position, +Move)
%  The rook that makes Move sees no further along its file than its own men.
is_hemmed_in(Position, Move) :-
    lands(Position, Move, Rook, Next),
    Rook = piece(Side, _, Square),
    guards(Next, Rook, piece(Side, Kind, Ahead)),
    \+ memberchk(Kind, [rook, queen]),
    file(Square, File),
    file(Ahead, File).

% keeps_its_post(+Position, +Move)
%  The piece that makes Move is not taken at once, and unless a pawn, does not go straight on.
keeps_its_post(Position, Move) :-
    step(Position, Move, 1, _Piece, Moved, _Victim),
    \+ step(Position, Move, 2, _Taker, _, Moved),
    \+ ( step(Position, Move, 3, Moved, _, none),
         \+ memberchk(Moved, [piece(_, pawn, _), piece(_, king, _)])
       ).

% caution_matters(+Position, +Move, +Idea, +Cost)
%  What Idea warns of comes about. A bad habit is beside the point where material is at stake.
caution_matters(Position, Move, allows_mate, _Cost) :-
    upshot(Position, Move, mated(Moves)),
    Moves =< 2.
caution_matters(Position, Move, Idea, _Cost) :-
    memberchk(Idea, [hangs_piece, allows_promotion, allows_tactic]),
    upshot(Position, Move, loses(Loss, Plies)),
    Loss >= 200,
    Plies =< 4,
    rival(Position, Move, Position, Better),
    score(Position, Move, Score),
    score(Position, Better, Best),
    Best - Score >= 100,
    Best > -450,
    Score < 450,
    main_line(Position, Move, Reply, _Net),
    along(Position, Move, 2, _Next, Reply).
caution_matters(Position, Move, Idea, _Cost) :-
    memberchk(Idea, [stalemates, repeats_position]),
    score(Position, Move, 0).
caution_matters(Position, Move, Idea, Cost) :-
    Cost < 100,
    Idea \== repeats_position,
    upshot(Position, Move, level).
