% Directed graphs, as ordered lists of Vertex-Neighbours in which Neighbours is an ordered set.

:- module(ugraphs, [
    vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3,
    add_vertices/3, del_vertices/3, add_edges/3, del_edges/3, transpose_ugraph/2, ugraph_union/3,
    complement/2, compose/3, reachable/3, transitive_closure/2, top_sort/2,
    '$least_top_sort'/2, '$cyclic_components'/2
]).

%! vertices_edges_to_ugraph(+Vertices, +Edges, -Graph)
%  Graph has Vertices, and Edges with their ends. An edge is written From-To.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted),
    pairs_keys_values(Sorted, Starts, Ends),
    ord_union([Vertices, Starts, Ends], All),
    group_pairs_by_key(Sorted, Groups),
    foldl(adjacency, All, Graph, Groups, []).

adjacency(Vertex, Vertex-Neighbours, Groups, Rest) :-
    (   Groups = [Start-Ends|Later],
        Start == Vertex
    ->  Neighbours = Ends,
        Rest = Later
    ;   Neighbours = [],
        Rest = Groups
    ).

%! vertices(+Graph, -Vertices)
%  Graph has Vertices.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

%! edges(+Graph, -Edges)
%  Graph has Edges.
edges(Graph, Edges) :- foldl(edges_from, Graph, Edges, []).

edges_from(From-Neighbours, Edges, Rest) :- foldl(edge(From), Neighbours, Edges, Rest).

edge(From, To, [From-To|Rest], Rest).

%! neighbours(+Vertex, +Graph, -Neighbours)
%! neighbors(+Vertex, +Graph, -Neighbours)
%  The edges of Graph lead from Vertex to Neighbours.
neighbours(Vertex, Graph, Neighbours) :-
    member(Key-Found, Graph),
    Key == Vertex, !, Neighbours = Found.
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

parts(Graph, Vertices, Edges) :- vertices(Graph, Vertices), edges(Graph, Edges).

%! add_vertices(+Graph, +Vertices, -Larger)
%  Larger is Graph with Vertices.
add_vertices(Graph, Vertices, Larger) :-
    vertices_edges_to_ugraph(Vertices, [], Added),
    ugraph_union(Graph, Added, Larger).

%! add_edges(+Graph, +Edges, -Larger)
%  Larger is Graph with Edges.
add_edges(Graph, Edges, Larger) :-
    vertices_edges_to_ugraph([], Edges, Added),
    ugraph_union(Graph, Added, Larger).

%! ugraph_union(+Left, +Right, -Union)
%  Union has the vertices and the edges of Left and of Right.
ugraph_union(Left, Right, Union) :-
    append(Left, Right, Both),
    parts(Both, Vertices, Edges),
    vertices_edges_to_ugraph(Vertices, Edges, Union).

%! del_vertices(+Graph, +Vertices, -Smaller)
%  Smaller is Graph without Vertices and their edges.
del_vertices(Graph, Vertices, Smaller) :-
    sort(Vertices, Unwanted),
    convlist(without(Unwanted), Graph, Smaller).

without(Unwanted, Vertex-Neighbours, Vertex-Rest) :-
    \+ ord_memberchk(Vertex, Unwanted),
    ord_subtract(Neighbours, Unwanted, Rest).

%! del_edges(+Graph, +Edges, -Smaller)
%  Smaller is Graph without Edges.
del_edges(Graph, Edges, Smaller) :-
    parts(Graph, Vertices, All),
    sort(Edges, Unwanted),
    ord_subtract(All, Unwanted, Rest),
    vertices_edges_to_ugraph(Vertices, Rest, Smaller).

%! transpose_ugraph(+Graph, -Transposed)
%  Transposed is Graph with every edge turned round.
transpose_ugraph(Graph, Transposed) :-
    parts(Graph, Vertices, Edges),
    transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%! complement(+Graph, -Complement)
%  Complement joins the different vertices that Graph does not.
complement(Graph, Complement) :- vertices(Graph, All), maplist(strangers(All), Graph, Complement).

strangers(All, Vertex-Neighbours, Vertex-Strangers) :-
    ord_add_element(Neighbours, Vertex, Known),
    ord_subtract(All, Known, Strangers).

%! compose(+First, +Second, -Composed)
%  Composed has an edge for each edge of First that is followed by one of Second.
compose(First, Second, Composed) :-
    vertices(Second, Vertices),
    add_vertices(First, Vertices, Whole),
    ord_list_to_assoc(Second, Index),
    maplist(step(Index), Whole, Composed).

step(Index, Vertex-Neighbours, Vertex-Beyond) :-
    convlist(next_to(Index), Neighbours, Sets),
    ord_union(Sets, Beyond).

next_to(Index, Vertex, Neighbours) :- get_assoc(Vertex, Index, Neighbours).

%! reachable(+Vertex, +Graph, -Vertices)
%  Vertices are Vertex and all that a path in Graph leads to from it.
reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Index),
    closure(Index, Vertex-[Vertex], _-Vertices).

%! transitive_closure(+Graph, -Closure)
%  Closure has an edge wherever Graph has a path.
transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Index),
    maplist(closure(Index), Graph, Closure).

closure(Index, Vertex-Starts, Vertex-Reached) :-
    empty_assoc(None),
    foldl(visit(Index), Starts, None, Seen),
    assoc_to_keys(Seen, Reached).

visit(Index, Vertex, Before, Seen) :-
    (   get_assoc(Vertex, Before, _)
    ->  Seen = Before
    ;   put_assoc(Vertex, Before, seen, After),
        next_to(Index, Vertex, Neighbours),
        foldl(visit(Index), Neighbours, After, Seen)
    ).

%! top_sort(+Graph, -Sorted)
%  Sorted has the vertices of Graph so that every edge leads forwards. With a cycle, that fails.
top_sort(Graph, Sorted) :- top_sort(Graph, [], Sorted).

% Of all such orders, Sorted is the first in the standard order of terms.
'$least_top_sort'(Graph, Sorted) :- empty_heap(Ready), top_sort(Graph, Ready, Sorted).

% Waiting counts the edges into each vertex from those that are still to be placed.
top_sort(Graph, NoneReady, Sorted) :-
    numbered(Graph, Vertices, Successors),
    compound_name_arguments(Successors, _, Lists),
    maplist(zero, Lists, Zeros),
    compound_name_arguments(Waiting, waiting, Zeros),
    maplist(count_edges(Waiting), Lists),
    findall(Source, arg(Source, Waiting, 0), Sources),
    reverse(Sources, Backwards),
    foldl(add_ready, Backwards, NoneReady, Ready),
    release(Ready, Vertices, Successors, Waiting, Found),
    same_length(Graph, Found),
    Sorted = Found.

zero(_, 0).

count_edges(Waiting, Numbers) :- one_more(Numbers, Waiting).

one_more([], _).
one_more([Number|Numbers], Waiting) :-
    arg(Number, Waiting, Count),
    More is Count + 1,
    setarg(Number, Waiting, More),
    one_more(Numbers, Waiting).

release(Ready, Vertices, Successors, Waiting, Sorted) :-
    (   take_ready(Ready, Number, Others)
    ->  arg(Number, Vertices, Vertex),
        Sorted = [Vertex|Later],
        arg(Number, Successors, Numbers),
        one_fewer(Numbers, Waiting, Others, NowReady),
        release(NowReady, Vertices, Successors, Waiting, Later)
    ;   Sorted = []
    ).

one_fewer([], _, Ready, Ready).
one_fewer([Number|Numbers], Waiting, Ready, NowReady) :-
    arg(Number, Waiting, Count),
    Fewer is Count - 1,
    setarg(Number, Waiting, Fewer),
    ( Fewer =:= 0 -> add_ready(Number, Ready, More) ; More = Ready ),
    one_fewer(Numbers, Waiting, More, NowReady).

% The vertices that are ready stand in a heap, or in a stack.
add_ready(Number, Ready, More) :-
    ( Ready = heap(_, _) -> add_to_heap(Ready, Number, Number, More) ; More = [Number|Ready] ).

take_ready([Number|Others], Number, Others).
take_ready(heap(Tree, Size), Number, Others) :- get_from_heap(heap(Tree, Size), _, Number, Others).

% Components is the ordered set of the strongly connected components that have a cycle, each an
% ordered set. This is Tarjan's algorithm. The mark of a vertex is unbound until the search comes
% to it, then its height on the stack, and `done` once it is in a component.
'$cyclic_components'(Graph, Components) :-
    numbered(Graph, Vertices, Successors),
    compound_name_arity(Vertices, _, Count),
    compound_name_arity(Marks, marks, Count),
    findall(Number, between(1, Count, Number), Numbers),
    descend(Numbers, Successors-Marks, 0, _, 0-[], _, Found, []),
    maplist(named(Vertices), Found, Named),
    sort(Named, Components).

% Lowest is the least height that an edge leads to from Numbers, or from what is found below them.
descend([], _, Lowest, Lowest, Stack, Stack, Found, Found).
descend([Number|Numbers], Search, Low, Lowest, Stack0, Stack, Found, Rest) :-
    Search = Successors-Marks,
    arg(Number, Marks, Mark),
    (   var(Mark)
    ->  Stack0 = Below-Open,
        Height is Below + 1,
        setarg(Number, Marks, Height),
        arg(Number, Successors, Next),
        descend(Next, Search, Height, Reached, Height-[Number|Open], Grown, Found, Inner),
        (   Reached < Height
        ->  Stack1-Inner = Grown-Later
        ;   Grown = _-Above,
            pop_component(Above, Number, Marks, Component),
            Stack1 = Stack0,
            ( has_cycle(Component, Next) -> Inner = [Component|Later] ; Inner = Later )
        ),
        Lower is min(Low, Reached)
    ;   Stack1-Found = Stack0-Later,
        ( Mark == done -> Lower = Low ; Lower is min(Low, Mark) )
    ),
    descend(Numbers, Search, Lower, Lowest, Stack1, Stack, Later, Rest).

pop_component([Number|Open], Root, Marks, [Number|Others]) :-
    setarg(Number, Marks, done),
    ( Number == Root -> Others = [] ; pop_component(Open, Root, Marks, Others) ).

has_cycle([Number|Others], Next) :- ( Others == [] -> memberchk(Number, Next) ; true ).

named(Vertices, Numbers, Named) :- sort(Numbers, Sorted), maplist(vertex(Vertices), Sorted, Named).

vertex(Vertices, Number, Vertex) :- arg(Number, Vertices, Vertex).

% Argument N of Vertices is vertex N of Graph, and that of Successors the numbers of its neighbours.
% Sorting brings each use of a vertex next to its number.
numbered(Graph, Vertices, Successors) :-
    pairs_keys_values(Graph, Keys, Neighbours),
    foldl(use_each, Neighbours, Lists, Uses, []),
    number_each(Keys, 1, All, Uses),
    keysort(All, Sorted),
    share_numbers(Sorted),
    compound_name_arguments(Vertices, vertices, Keys),
    compound_name_arguments(Successors, successors, Lists).

use_each([], [], Uses, Uses).
use_each([Vertex|Vertices], [Number|Numbers], [Vertex-Number|Uses], Rest) :-
    use_each(Vertices, Numbers, Uses, Rest).

number_each([], _, Rest, Rest).
number_each([Vertex|Vertices], Number, [Vertex-Number|Pairs], Rest) :-
    Next is Number + 1,
    number_each(Vertices, Next, Pairs, Rest).

share_numbers([]).
share_numbers([Vertex-Number|Pairs]) :-
    integer(Number),
    ( Pairs = [Same-Use|_], Same == Vertex -> Use = Number ; true ),
    share_numbers(Pairs).
