% The memo tables of certainty_interpreter.pl: a map that survives backtracking, and tables for
% recursive rules. The machine's own tables cannot serve, since they keep no certainties and no
% unanswered questions.

:- module(certainty_memo, ['$new_memo'/1, '$memo'/3, '$recursive'/3, '$lasting'/3]).

% A memo is a search tree on the hashes of its keys.
'$new_memo'(Memo) :- duplicate_term(node(0, none, none, [], []), Memo).

% Cell has the value for Key as its third argument, which is none until nb_setarg/3 changes it.
'$memo'(Memo, Key, Cell) :- '$variant_hash'(Key, Hash), cell(Memo, Hash, Key, Cell).

cell(Node, Hash, Key, Cell) :-
    Node = node(Own, Other, _, _, _),
    (   Hash == Own,
        Key =@= Other
    ->  Cell = Node
    ;   ( Hash < Own -> Side = 4 ; Side = 5 ),
        ( arg(Side, Node, []) -> nb_setarg(Side, Node, node(Hash, Key, none, [], [])) ; true ),
        arg(Side, Node, Next),
        cell(Next, Hash, Key, Cell)
    ).

% Kept stands for Steps, and costs little to copy.
'$lasting'(c(shared(_, _, true), _, _, _, _, _), [Step], [Kept]) :- !,
    '$keep_step'(Step, Kept).
'$lasting'(_, _, []).

% The outermost call runs in rounds until no answer is new. In a round, each call runs once.
'$recursive'(Head, c(Shared, Chain, Voice, Trust, _, Tables), Result) :-
    Context = c(Shared, [wall(recursion)|Chain], Voice, Trust, true, Own),
    (   Tables == none
    ->  '$new_memo'(Memo),
        Own = tables(Memo, 0, settled),
        rounds(Head, Context, Cell)
    ;   Own = Tables,
        visit(Head, Context, Cell)
    ),
    arg(3, Cell, table(_, _, Latest)),
    findall(Found, earliest(Latest, Found), Answers),
    member(Head-Result, Answers).

rounds(Head, Context, Cell) :-
    arg(6, Context, Tables),
    arg(2, Tables, Last),
    Round is Last + 1,
    nb_setarg(2, Tables, Round),
    nb_setarg(3, Tables, settled),
    visit(Head, Context, Found),
    (   ( arg(3, Tables, settled) ; is_certain(Head, Found) )
    ->  Cell = Found
    ;   rounds(Head, Context, Cell)
    ).

% A table is table(Round, Index, Answers). Index has the best result so far for each answer.
visit(Head, Context, Cell) :-
    Context = c(_, _, Voice, Trust, _, Tables),
    Tables = tables(Memo, Round, _),
    functor(Trust, Kind, _),
    '$memo'(Memo, Head-Voice-Kind, Cell),
    (   arg(3, Cell, none)
    ->  '$new_memo'(Empty),
        nb_setarg(3, Cell, table(0, Empty, answer(none, none, [])))
    ;   true
    ),
    arg(3, Cell, Table),
    (   ( arg(1, Table, Round) ; is_certain(Head, Cell) )
    ->  true
    ;   nb_setarg(1, Table, Round),
        ( ground(Head) -> Colour = green ; Colour = red ),
        \+ \+ (   '$resolve'(Head, Colour, Context, Result),
                  add(Table, Head, Result, Context),
                  Colour == green,
                  Result = r(1.0, [], _)
              ;   true
              )
    ).

is_certain(Head, Cell) :-
    ground(Head),
    arg(3, Cell, table(_, _, Answers)),
    earliest(Answers, _-r(1.0, [], _)).

add(table(_, Index, Answers), Head, r(Certainty, Doubts, Steps), Context) :-
    '$memo'(Index, Head, Cell),
    ( Doubts == [] -> Worth = 1-Certainty ; Worth = 0-Certainty ),
    (   arg(3, Cell, Known),
        Known \== none,
        Known @>= Worth
    ->  true
    ;   nb_setarg(3, Cell, Worth),
        '$lasting'(Context, Steps, Kept),
        put(Answers, Head, r(Certainty, Doubts, Kept)),
        arg(6, Context, Tables),
        nb_setarg(3, Tables, growing)
    ).

% Answers are a chain of answer(Head, Head-Result, Next), which starts with an empty link.
put(Link, Head, Result) :-
    Link = answer(Other, _, Next),
    (   Other =@= Head
    ->  nb_setarg(2, Link, Head-Result)
    ;   Next == []
    ->  nb_setarg(3, Link, answer(Head, Head-Result, []))
    ;   put(Next, Head, Result)
    ).

earliest(answer(_, _, Link), Answer) :-
    Link = answer(_, Own, _),
    ( Answer = Own ; earliest(Link, Answer) ).
