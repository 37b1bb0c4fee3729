% Reasoning from cases: an ending is played like the nearest one that is known.
%
% A case is both sides' material and a plan. Material is six counts: kings, queens,
% rooks, bishops, knights and pawns. The three nearest cases are adapted to the board,
% and each proposes a move, so that the search can fall back on the next if it refutes
% the first. An adapted case that the search confirms can be kept in the user's case file.

%! case(?Ours, ?Theirs, ?Plan)
%  With the material Ours against Theirs, the steps of Plan are the way to play.
case([1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0], [play(queen)]).
case([1, 0, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0], [play(rook)]).
case([1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0], [play(queen_and_rook)]).
case([1, 0, 2, 0, 0, 0], [1, 0, 0, 0, 0, 0], [play(two_rooks)]).
case([1, 0, 0, 2, 0, 0], [1, 0, 0, 0, 0, 0], [play(two_bishops)]).
case([1, 0, 0, 1, 1, 0], [1, 0, 0, 0, 0, 0], [play(bishop_and_knight)]).
case([1, 0, 0, 0, 0, 1], [1, 0, 0, 0, 0, 0], [play(pawn)]).
case([1, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 1], [play(stop_pawn)]).

%! own_case(?Ours, ?Theirs, ?Plan)
%  The user's case file has Plan for Ours against Theirs.
:- dynamic own_case/3.

%! method(?Method, ?Pieces, ?Words)
%  Method needs Pieces beside the king. Words say what it does.
method(queen, [queen], 'mate as with the queen').
method(rook, [rook], 'mate as with the rook').
method(queen_and_rook, [queen, rook], 'mate as with queen and rook').
method(two_rooks, [rook, rook], 'mate as with two rooks').
method(two_bishops, [bishop, bishop], 'mate as with two bishops').
method(bishop_and_knight, [bishop, knight], 'mate as with bishop and knight').
method(pawn, [pawn], 'escort the pawn to promotion').
method(stop_pawn, [], 'stand in the pawn\'s way').

suggest(Position, Move, known_case, positional, 0) :-
    known_case(Position, Move, _Words).

%! known_case(+Position, ?Move, -Words)
%  Words.
known_case(Position, Move, Words) :-
    case_move(Position, Move, Case, Plan),
    case_words(Position, Case, Plan, Words).

called_for(Position, Method, Gain) :-
    retrieved(Position, Gain, _Case, Plan),
    first_method(Plan, Method).

%! first_method(+Plan, ?Method)
%  Plan starts with Method. Something is hunted with the pieces that its last step needs.
first_method([play(Method)], Method).
first_method([win(Kind)|Plan], hunt(Kind, Hunters)) :-
    last(Plan, play(Method)),
    method(Method, Hunters, _Words).

%! case_move(+Position, ?Move, -Case, -Plan)
%  Move is the next step of Plan, which comes from Case, the nearest to propose it.
case_move(Position, Move, Case, Plan) :-
    findall(Proposed-(From-Steps),
            ( retrieved(Position, _Gain, From, Steps),
              first_method(Steps, Method),
              next_step(Position, Method, _Idea, Moves),
              member(Proposed, Moves)
            ),
            All),
    setof(Proposed, Use^member(Proposed-Use, All), Distinct),
    member(Move, Distinct),
    once(member(Move-First, All)),
    First = Case-Plan.

%! new_case(+Position, +Move, -Ours, -Theirs, -Plan)
%  Move follows Plan, which was adapted to Ours against Theirs from another case.
new_case(Position, Move, Ours, Theirs, Plan) :-
    case_move(Position, Move, _Case, Plan),
    both_counts(Position, Ours, Theirs),
    \+ case(Ours, Theirs, _),
    \+ own_case(Ours, Theirs, _).

% Retrieving

%! retrieved(+Position, -Gain, -Case, -Plan)
%  Case is among the nearest. Plan is its plan adapted to the board, trusted by Gain.
retrieved(Position, Gain, Case, Plan) :-
    piece_count(Position, _Any, Pieces),
    Pieces =< 10,
    nearest_cases(Position, Nearest),
    member(use(Gain, Case, Plan), Nearest).

%! nearest_cases(+Position, -Nearest)
%  Nearest is the cases to try. A bundled case that fits exactly has no rival, and only
%  a mate outweighs it. An adapted one is a guess, which yields to tactics.
:- table nearest_cases/2.
nearest_cases(Position, Nearest) :-
    both_counts(Position, Ours, Theirs),
    (   case(Ours, Theirs, Plan)
    ->  Nearest = [use(3000, known(bundled, Ours, Theirs), Plan)]
    ;   sum_list(Theirs, 1)
    ->  nearest(Ours, Theirs, [400, 200, 100], Nearest)
    ;   ( worth_hunting(Position, Theirs) ; own_case(Ours, Theirs, _) )
    ->  nearest(Ours, Theirs, [150, 100, 50], Nearest)
    ;   Nearest = []
    ).

%! worth_hunting(+Position, +Theirs)
%  We are a piece ahead or more, and they have two men at most beside the king.
worth_hunting(Position, Theirs) :-
    sum_list(Theirs, Men),
    Men =< 3,
    turn(Position, Side),
    opponent(Side, Other),
    material(Position, Side, More),
    material(Position, Other, Less),
    More - Less >= 300.

%! nearest(+Ours, +Theirs, +Gains, -Nearest)
%  Nearest has a case for each of Gains, nearest first, and no two with the same method.
nearest(Ours, Theirs, Gains, Nearest) :-
    findall(Gap-use(known(Shelf, CaseOurs, CaseTheirs), Plan),
            ( (   own_case(CaseOurs, CaseTheirs, Known), Shelf = own
              ;   case(CaseOurs, CaseTheirs, Known), Shelf = bundled
              ),
              adapted(Known, Ours, Theirs, Plan),
              material_gap(Ours, CaseOurs, OurGap),
              material_gap(Theirs, CaseTheirs, TheirGap),
              Gap is OurGap + TheirGap
            ),
            Found),
    keysort(Found, Sorted),
    first_cases(Gains, Sorted, Nearest).

%! first_cases(+Gains, +Sorted, -Nearest)
%  Nearest pairs Gains with the first cases of Sorted, passing over repeated methods.
first_cases([], _Sorted, []).
first_cases([_|_], [], []).
first_cases([Gain|Gains], [_-use(Case, Plan)|Sorted], [use(Gain, Case, Plan)|Nearest]) :-
    last(Plan, Method),
    findall(Gap-use(Other, Steps),
            ( member(Gap-use(Other, Steps), Sorted), \+ last(Steps, Method) ),
            Rest),
    first_cases(Gains, Rest, Nearest).

%! both_counts(+Position, -Ours, -Theirs)
%  The side to move has the material Ours, and the other side Theirs.
both_counts(Position, Ours, Theirs) :-
    turn(Position, Side),
    opponent(Side, Other),
    counted_kinds(Kinds),
    findall(N, ( member(Kind, Kinds), piece_count(Position, piece(Side, Kind, _), N) ), Ours),
    findall(N, ( member(Kind, Kinds), piece_count(Position, piece(Other, Kind, _), N) ), Theirs).

%! counted_kinds(-Kinds)
%  Material is counted in the order of Kinds.
counted_kinds([king, queen, rook, bishop, knight, pawn]).

%! material_gap(+Counts, +Others, -Gap)
%  The pieces that only one of Counts and Others has are worth Gap.
material_gap(Counts, Others, Gap) :-
    counted_kinds(Kinds),
    aggregate_all(sum(Worth * abs(Count - Other)),
                  ( nth1(Place, Kinds, Kind),
                    nth1(Place, Counts, Count),
                    nth1(Place, Others, Other),
                    worth(Kind, Worth)
                  ),
                  Gap).

% Adapting

%! adapted(+Known, +Ours, +Theirs, -Plan)
%  Plan wins what they have and then plays by the method of Known, if we have the pieces
%  for it. Their men are won in the order that Known gives, and else the dearest first.
adapted(Known, Ours, Theirs, Plan) :-
    last(Known, play(Method)),
    method(Method, [Piece|Pieces], _Words),
    men(Ours, Men),
    serve(Men, [Piece|Pieces], _Spare),
    men(Theirs, Targets),
    in_known_order(Known, Targets, Wins),
    append(Wins, [play(Method)], Plan).

%! in_known_order(+Known, +Targets, -Wins)
%  Wins has a step for each of Targets, those of Known first.
in_known_order([], Targets, Wins) :-
    findall(win(Kind), member(Kind, Targets), Wins).
in_known_order([Step|Known], Targets, Wins) :-
    (   Step = win(Kind),
        selectchk(Kind, Targets, Rest)
    ->  Wins = [Step|Later],
        in_known_order(Known, Rest, Later)
    ;   in_known_order(Known, Targets, Wins)
    ).

%! men(+Counts, -Men)
%  Men is the kind of each piece in Counts but the king, the dearest first.
men(Counts, Men) :-
    counted_kinds(Kinds),
    findall(Kind,
            ( nth1(Place, Kinds, Kind),
              Kind \== king,
              nth1(Place, Counts, Count),
              between(1, Count, _)
            ),
            Men).

%! serve(+Men, +Needed, -Spare)
%  Men can do the work of Needed, with Spare left over.
serve(Men, [], Men).
serve(Men, [Kind|Needed], Spare) :-
    selectchk(Kind, Men, Rest),
    serve(Rest, Needed, Spare).

% Telling
%
% These only put words together, so they have plain comments, which keeps them out of proofs.

% case_words(+Position, +Case, +Plan, -Words)
%  Words name Case, and say how Plan was made from it.
case_words(Position, known(Shelf, CaseOurs, CaseTheirs), Plan, Words) :-
    both_counts(Position, Ours, Theirs),
    memberchk(Shelf-Whose, [bundled-'the known case', own-'your own case']),
    army_words(CaseOurs, Strong),
    army_words(CaseTheirs, Weak),
    (   Ours-Theirs == CaseOurs-CaseTheirs
    ->  How = 'This is'
    ;   How = 'Adapted from'
    ),
    findall(Text, ( member(Step, Plan), step_words(Step, Text) ), Texts),
    atomic_list_concat(Texts, ', then ', Steps),
    spare_words(Ours, Plan, Spare),
    format(atom(Words), '~w ~w of ~w against ~w: ~w~w', [How, Whose, Strong, Weak, Steps, Spare]).

% step_words(+Step, -Words)
%  Words say what Step does.
step_words(win(Kind), Words) :-
    atom_concat('win the ', Kind, Words).
step_words(play(Method), Words) :-
    method(Method, _Pieces, Words).

% spare_words(+Ours, +Plan, -Words)
%  Words name the pieces of Ours that Plan does not need, if there are any.
spare_words(Ours, Plan, Words) :-
    last(Plan, play(Method)),
    method(Method, Needed, _),
    men(Ours, Men),
    serve(Men, Needed, Spare),
    (   Spare == []
    ->  Words = ''
    ;   men_words(Spare, Named),
        atomic_list_concat([', with ', Named, ' to spare'], Words)
    ).

% army_words(+Counts, -Words)
%  Words name the material Counts.
army_words(Counts, Words) :-
    men(Counts, Men),
    (   Men == []
    ->  Words = 'a lone king'
    ;   men_words(Men, Words)
    ).

% men_words(+Men, -Words)
%  Words name Men, as in "a queen and two pawns".
men_words(Men, Words) :-
    clumped(Men, Counted),
    findall(Name,
            ( member(Kind-Count, Counted),
              (   Count =:= 1
              ->  atom_concat('a ', Kind, Name)
              ;   nth1(Count, [one, two, three, four, five, six, seven, eight, nine, ten], Number),
                  atomic_list_concat([Number, ' ', Kind, s], Name)
              )
            ),
            Names),
    atomic_list_concat(Names, ' and ', Words).
