% Nim: two players take turns to take counters from one pile. Whoever takes the last one wins.
%
%     hornbook game play nim
%     hornbook game solve nim --set piles=4,3 --set misere
%     hornbook game solve nim --set piles=21 --set limit=3
%
% A state is nim(Piles, Player): the sizes of the piles, and whether first or second is to move.
% An action is take(Pile, Count), with the piles numbered from 1.


% The variants. `--set Name=Value` replaces a setting, if the value is of one of its types.

:- dynamic setting/2.

%! setting(?Name, ?Value)
%  The setting Name is Value.
setting(piles, [3, 4, 5]).
setting(misere, false).     % if true, whoever takes the last counter loses
setting(limit, none).       % the most that one move may take
setting(from, any).         % if largest, a move must take from a largest pile

%! setting_type(?Name, ?Type)
%  The setting Name may be of Type.
setting_type(piles, list(nonneg)).
setting_type(misere, boolean).
setting_type(limit, positive_integer).
setting_type(limit, oneof([none])).
setting_type(from, oneof([any, largest])).


% The game.

%! initial(-State)
%  The game starts from State.
initial(nim(Piles, first)) :- setting(piles, Piles).

%! player(+State, -Player)
%  Player is to move in State.
player(nim(_Piles, Player), Player).

%! action(+State, -Action)
%  Action can be played in State.
% @reason take Count from pile Pile.
action(nim(Piles, _Player), take(Pile, Count)) :-
    nth1(Pile, Piles, Size),
    open_pile(Piles, Size),
    most_taken(Size, Most),
    between(1, Most, Count).

%! result(+State, +Action, -Next)
%  Action turns State into Next.
result(nim(Piles, Player), take(Pile, Count), nim(Smaller, Other)) :-
    nth1(Pile, Piles, Size, Rest),
    Left is Size - Count,
    nth1(Pile, Smaller, Left, Rest),
    opponent(Player, Other).

%! terminal(+State)
%  No counter is left in State.
terminal(nim(Piles, _Player)) :- sum_list(Piles, 0).

%! utility(+State, +Player, -Value)
%  The finished State is worth Value to Player.
utility(State, Player, Value) :-
    ( winner(State, Player) -> Value = 1 ; Value = -1 ).

%! winner(+State, ?Player)
%  Player has won in State.
%  The player to move is the one who did not take the last counter.
winner(nim(_Piles, Player), Player) :- setting(misere, true).
winner(nim(_Piles, Player), Other) :- setting(misere, false), opponent(Player, Other).

%! open_pile(+Piles, +Size)
%  A move may take from a pile of Size among Piles.
open_pile(_Piles, _Size) :- setting(from, any).
open_pile(Piles, Size) :- setting(from, largest), max_list(Piles, Size).

%! most_taken(+Size, -Most)
%  A move may take up to Most from a pile of Size.
most_taken(Size, Most) :-
    setting(limit, Limit),
    ( Limit == none -> Most = Size ; Most is min(Size, Limit) ).

%! opponent(?Player, ?Other)
%  Player plays against Other.
opponent(first, second).
opponent(second, first).

%! estimate(+State, +Player, -Value)
%  State looks worth Value to Player.
%  Having more counters or fewer is no advantage, so a search that stops early calls it even.
estimate(_State, _Player, 0).

%! show(+State)
%  The piles of State are printed.
show(nim(Piles, _Player)) :-
    forall(nth1(Pile, Piles, Size),
           ( Drawn is min(Size, 60),
             format("pile ~d: ~t~d~12|  ~*c~n", [Pile, Size, Drawn, 0'o]) )).
