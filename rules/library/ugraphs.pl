% Directed graphs, as ordered lists of Vertex-Neighbours in which Neighbours is an ordered set.

:- module(ugraphs, [
    vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3,
    add_vertices/3, del_vertices/3, add_edges/3, del_edges/3, transpose_ugraph/2, ugraph_union/3,
    complement/2, compose/3, reachable/3, transitive_closure/2, top_sort/2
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
top_sort(Graph, Sorted) :-
    ord_list_to_assoc(Graph, Index),
    transpose_ugraph(Graph, Transposed),
    convlist(source, Transposed, Sources),
    ord_list_to_assoc(Transposed, Incoming),
    map_assoc(length, Incoming, Waiting),
    release(Sources, Index, Waiting, Sorted),
    same_length(Graph, Sorted).

source(Vertex-[], Vertex).

% Waiting counts the edges into each vertex from those that are still to be placed.
release([], _, _, []).
release([Vertex|Ready], Index, Waiting, [Vertex|Sorted]) :-
    next_to(Index, Vertex, Neighbours),
    foldl(one_fewer, Neighbours, Ready-Waiting, NowReady-NowWaiting),
    release(NowReady, Index, NowWaiting, Sorted).

one_fewer(Vertex, Ready-Waiting, NowReady-NowWaiting) :-
    get_assoc(Vertex, Waiting, Count, NowWaiting, Fewer),
    Fewer is Count - 1,
    ( Fewer =:= 0 -> NowReady = [Vertex|Ready] ; NowReady = Ready ).
