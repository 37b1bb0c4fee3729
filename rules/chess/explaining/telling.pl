% What to tell, of all that has passed the tests.
%
% The weightiest reason is the point of the move. At most two more follow, if they are large
% enough beside it and say something else.

% worth_telling(+Role, +Passed, -Told)
%  Told are the numbers of the point and of at most two more reasons, each on another topic.
%  Passed has passed(Rank, Number, Reason) for each reason that has passed the tests.
%  Role is refuting for a reply that shows a move up. It is material where two moves differ by
%  mate or material, and any elsewhere.
worth_telling(Role, Passed, Told) :-
    exclude(is_beside_the_point(Role), Passed, Fitting),
    sort(1, @>=, Fitting, Ranked),
    (   Ranked = [passed(Top, _, _)|_]
    ->  least_to_follow(Role, Top, Least),
        told_once(Ranked, Least, [], Told)
    ;   Told = []
    ).

% is_beside_the_point(+Role, +Passed)
%  A reply is not strong for being routine, and beside a lost piece no small plus counts.
is_beside_the_point(material, passed(Rank, _Number, reason(chess:_, _, _, _))) :-
    Rank < 150.
is_beside_the_point(refuting, passed(Rank, _Number, reason(chess:_, Idea, _, _))) :-
    ( memberchk(Idea, [manoeuvre, preparation]) -> Rank < 70 ; Rank < 60 ).
is_beside_the_point(refuting, passed(_Rank, _Number, reason(chess:_, Idea, _, _))) :-
    memberchk(Idea, [ book_move, castling, centre, defensive_move, desperado, development,
                      escape_check, known_case, only_move, opening_line, recapture, safe_choice,
                      save_piece, waiting_move
                    ]).

% least_to_follow(+Role, +Top, -Least)
%  A reason needs the rank Least to be told after a point of rank Top.
%  What else a winning move does is beside the point.
least_to_follow(Role, Top, Least) :-
    (   Top >= 1000
    ->  Least = 300
    ;   Role == refuting
    ->  Least is min(Top, 100)
    ;   Least is min(Top, 50)
    ).

% told_once(+Ranked, +Least, +Topics, -Told)
%  Told are the reasons of Ranked that reach Least and are on none of Topics, up to three in all.
told_once([], _Least, _Topics, []).
told_once([passed(Rank, Number, Reason)|Ranked], Least, Topics, Told) :-
    once(topic(Reason, Rank, Topic)),
    Reason = reason(Source, Idea, _, _),
    (   Topics \= [_, _, _],
        ( Rank >= Least ; Source = user:_ ; Idea == known_case ),
        \+ memberchk(Topic-_, Topics),
        \+ memberchk(_-Idea, Topics)
    ->  Told = [Number|Rest],
        told_once(Ranked, Least, [Topic-Idea|Topics], Rest)
    ;   told_once(Ranked, Least, Topics, Told)
    ).

% topic(+Reason, +Rank, -Topic)
%  Reason is about Topic. Two reasons on one topic would say the same thing twice.
topic(reason(user:_, Idea, _, _), _Rank, Idea).
topic(reason(_, breakthrough, _, _), _Rank, manner).
topic(reason(_:suggest, _, mates(_), _), Rank, Topic) :-
    ( Rank > 1000 -> Topic = mate ; Topic = manner ).
topic(reason(_, _, mates(_), _), Rank, mate) :-
    Rank > 5000.
topic(reason(_, winning_attack, _, _), _Rank, target).
topic(reason(_:Hook, _, Claim, _), Rank, Topic) :-
    is_gain(Claim),
    ( Hook == explain, between(1030, 1090, Rank) -> Topic = sequel ; Topic = manner ).
topic(reason(_, _, answers(_), _), _Rank, stops).
topic(reason(_, Idea, Claim, _), _Rank, target) :-
    memberchk(Claim, [threatens(_), aims_at(_), bears_on(_), challenges(_), strikes(_)]),
    Idea \== bishop_pair.
topic(reason(_, Idea, _, _), _Rank, file) :-
    memberchk(Idea, [open_file, half_open_file, doubled_rooks]).
topic(reason(_, _, Claim, _), _Rank, Topic) :-
    compound(Claim),
    functor(Claim, Topic, _).
topic(reason(_, Idea, _, _), _Rank, Idea).
