% The master hears every suggestion and caution, picks a mode and ranks the moves.
%
% Any rule file, a user's too, adds to two predicates:
%
%     suggest(Position, Move, Idea, Claim, Gain)
%     caution(Position, Move, Idea, Cost)
%
% A claim is mates(Moves), wins(Piece), wins_one_of(Pieces), saves(Piece) or
% positional. The search checks it afterwards; no rule ever sees a search's result.
% Users' files share this module, so the master asks for the library's own lists.

%! suggest(+Position, ?Move, ?Idea, -Claim, -Gain)
%  Idea speaks for Move, by Gain centipawns.
:- dynamic suggest/5.

%! caution(+Position, ?Move, ?Idea, -Cost)
%  Idea speaks against Move, by Cost centipawns.
:- dynamic caution/4.

%! disabled(?Idea)
%  Idea is switched off.
:- dynamic disabled/1.

%! disable(+Idea)
%  Idea is dropped from all suggestions and cautions.
disable(Idea) :-
    assertz(disabled(Idea)).

%! mode(+Position, -Mode)
%  The game calls for Mode.
mode(Position, Mode) :-
    (   mate_is_near(Position)
    ->  Mode = checkmate
    ;   still_opening(Position)
    ->  Mode = opening
    ;   Mode = attack
    ).

%! mate_is_near(+Position)
%  It is time to play for mate.

% @reason There is a mate on the board.
mate_is_near(Position) :-
    checks(Position, Move),
    after(Position, Move, Next),
    checkmate(Next).
% @reason A queen or a rook faces a bare king.
mate_is_near(Position) :-
    forall(theirs(Position, piece(_, Kind, _)), Kind == king),
    lists:member(Heavy, [queen, rook]),
    ours(Position, piece(_, Heavy, _)).

%! still_opening(+Position)
%  The game is young: most pieces are on the board, and some have yet to come out.
still_opening(Position) :-
    move_number(Position, Number),
    Number =< 15,
    aggregate_all(count, stands(Position, _Piece), Pieces),
    Pieces >= 26,
    (   ours(Position, piece(Side, Kind, Square)),
        lists:memberchk(Kind, [knight, bishop]),
        own_rank(Side, Square, 1)
    ;   castles(Position, _Move, _Wing)
    ).

%! ranking(+Position, +Mode, +Candidates, -Ranked)
%  Ranked is Candidates as Merit-Move pairs, best first. A candidate is
%  candidate(Move, Gains, Costs), with lists of Idea-Centipawns. Of two equal
%  moves, the more central one comes first.
ranking(Position, Mode, Candidates, Ranked) :-
    findall(rated(Merit, Steps, Move),
            ( lists:member(candidate(Move, Gains, Costs), Candidates),
              merit(Mode, Gains, Costs, Merit),
              centralises(Position, Move, Steps)
            ),
            Rated),
    msort(Rated, WorstFirst),
    lists:reverse(WorstFirst, BestFirst),
    findall(Merit-Move, lists:member(rated(Merit, _, Move), BestFirst), Ranked).

%! merit(+Mode, +Gains, +Costs, -Merit)
%  Merit is the best of Gains and half of the others, less Costs. Two ideas in one
%  move are better than one, but the opponent can seldom be made to pay for both.
merit(Mode, Gains, Costs, Merit) :-
    findall(Weighed,
            ( lists:member(Idea-Gain, Gains),
              weighed(Mode, Idea, Gain, Weighed)
            ),
            All),
    lists:max_list([0|All], Best),
    lists:sum_list(All, Total),
    aggregate_all(sum(Cost), lists:member(_-Cost, Costs), Price),
    Merit is Best + (Total - Best) // 2 - Price.

%! weighed(+Mode, +Idea, +Gain, -Weighed)
%  In Mode, a Gain by Idea counts as Weighed. Development matters most in the opening.
weighed(Mode, Idea, Gain, Weighed) :-
    (   Mode \== opening,
        lists:memberchk(Idea, [development, centre])
    ->  Weighed is Gain // 2
    ;   Weighed = Gain
    ).

%! centralises(+Position, ?Move, -Steps)
%  Move goes Steps steps towards the centre.
centralises(Position, Move, Steps) :-
    moves(Position, Move, _Kind, From, To),
    centrality(From, Before),
    centrality(To, After),
    Steps is After - Before.

%! last_resort(+Position, -Move)
%  With no idea to follow and no search to ask, Move risks least on its own square.
last_resort(Position, Move) :-
    findall(rated(Gain, Steps, Legal),
            ( exchange(Position, Legal, Gain),
              centralises(Position, Legal, Steps)
            ),
            Rated),
    msort(Rated, WorstFirst),
    lists:last(WorstFirst, rated(_, _, Move)).
