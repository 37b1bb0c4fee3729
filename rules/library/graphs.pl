% Questions about a relation as a graph: shortest paths, cycles, an order, and the highest counts.
%
% The relation is a closure, and call(Edge, From, To) gives its edges. A search records nothing.
% Its proof cites only the edges that bear on the answer, and asks the relation for each again.
% inference/explain/graph_sentences.py has the words.
%
% An edge that rests on a blank cell has a Doubt, which is a condition other than 0, and a variable
% for each part that is not known. An answer is firm if it stands when all such edges do their worst.

:- module(graphs, [
    shortest_path/4, shortest_path/5, cyclic_component/2, topological_order/2, top_n/3,
    '$reached'/2, '$cycle_steps'/2
]).

:- meta_predicate
    shortest_path(2, +, ?, -), shortest_path(3, +, ?, -, -), cyclic_component(2, -),
    topological_order(2, -), top_n(2, +, -).

%! shortest_path(:Edge, +From, ?To, -Path)
%  Path lists the nodes from From to To along the fewest edges of the relation Edge. If To is open,
%  it is each node that can be reached, the nearest first.
shortest_path(Edge, From, To, Path) :- explained(path(plain(Edge), From, To, Path-_)).

%! shortest_path(:Edge, +From, ?To, -Path, -Cost)
%  Path lists the nodes from From to To along the edges whose weights have the least sum, Cost. The
%  relation Edge gives a weight after the two nodes.
shortest_path(Edge, From, To, Path, Cost) :- explained(path(weighted(Edge), From, To, Path-Cost)).

%! cyclic_component(:Edge, -Nodes)
%  Nodes is a sorted group in which the relation Edge leads from each node to each, and back to
%  itself: a strongly connected component that has a cycle.
cyclic_component(Edge, Nodes) :- explained(component(Edge, Nodes)).

%! topological_order(:Edge, -Nodes)
%  Nodes has the nodes of the relation Edge so that every edge leads forwards, and otherwise in
%  standard order. With a cycle, that fails.
topological_order(Edge, Nodes) :- explained(order(Edge, Nodes)).

%! top_n(:Edge, +N, -Ranking)
%  Ranking has Node-Count for the N nodes that the relation Edge leads from to the most others, the
%  highest first.
top_n(Edge, N, Ranking) :- explained(top(Edge, N, Ranking)).


% Paths. A visit is visit(Node, Cost, Weight, Before, Doubts): the best way to Node is by an edge of
% Weight from the visit Before, or is the `start`. Doubts are those of the edges on that way.

path(Graph, From, To, Result, IsRecording, Steps) :-
    (   '$has_unknown'(From-To)
    ->  '$unknown_from'(From-To, Answers),
        member(To-Result, Answers),
        Steps = []
    ;   \+ ground(From)
    ->  bad_input(instantiation_error, Graph, 'the start of a path must be known')
    ;   visit_to(Graph, From, To, Visit),
        Visit = visit(Node, Cost, _, _, Doubts),
        (   Doubts == []
        ->  To = Node,
            nodes_to(Visit, [], Path),
            Result = Path-Cost,
            if_recording(IsRecording, path_steps(Graph, Visit, least, []), Steps)
        ;   ground(To),
            visit_to(plain('$graphs':firm_edge(Graph)), From, To, Firm)
        ->  Result = Path-Total,
            unknown(Doubts, Path),
            unknown(Doubts, Total),
            if_recording(IsRecording, path_steps(Graph, Firm, any, []), Steps)
        ;   ( var(Node) -> true ; To = Node ),
            unknown_answers(Doubts, To-Result),
            Steps = []
        )
    ).

% An edge whose end is not known is taken to lead straight to To. If that is open, the visit has a
% variable for its node, and stands for all that would come after it.
visit_to(Graph, From, To, Visit) :-
    (   ground(To)
    ->  once(( visit(Graph, From, To, Visit), arg(1, Visit, To) ))
    ;   visit(Graph, From, _, Visit),
        arg(1, Visit, Node),
        ( var(Node) -> ! ; true )
    ).

% The nearest node comes first, and no edge is asked for until another visit is wanted.
visit(Graph, From, Target, Visit) :-
    empty_nb_set(Seen),
    Start = visit(From, 0, 0, start, []),
    (   Graph = plain(_)
    ->  mark(From, Seen),
        breadth_first([Start], search(Graph, Target, Seen), Visit)
    ;   singleton_heap(Heap, start, 0-Start),
        cheapest_first(Heap, search(Graph, Target, Seen), Visit)
    ).

% Node was not in Seen, and is from now on, whatever condition the caller has come under.
mark(Node, Seen) :- '$condition'(Outer, 0), add_nb_set(Node, Seen, true), '$condition'(_, Outer).

breadth_first(Layer, Search, Visit) :-
    (   member(Visit, Layer)
    ;   next_layer(Layer, Search, Found),
        Found = [_|_],
        sort(1, @=<, Found, Next),
        breadth_first(Next, Search, Visit)
    ).

next_layer([], _, []).
next_layer([Visit|Visits], Search, Found) :-
    links(Search, Visit, Links),
    arg(3, Search, Seen),
    first_visits(Links, Visit, Seen, Found, Rest),
    next_layer(Visits, Search, Rest).

first_visits([], _, _, Rest, Rest).
first_visits([Link|Links], Before, Seen, Found, Rest) :-
    Link = link(To, _, _),
    (   mark(To, Seen)
    ->  follow(Link, Before, Visit),
        Found = [Visit|More]
    ;   Found = More
    ),
    first_visits(Links, Before, Seen, More, Rest).

% Dijkstra's algorithm. Each visit in the heap stands with its number of edges.
cheapest_first(Heap, Search, Visit) :-
    get_from_heap(Heap, _, Length-Best, Rest),
    arg(1, Best, Node),
    arg(3, Search, Seen),
    (   mark(Node, Seen)
    ->  (   Visit = Best
        ;   links(Search, Best, Links),
            Longer is Length + 1,
            offer(Links, Best, Longer, Seen, Rest, Larger),
            cheapest_first(Larger, Search, Visit)
        )
    ;   cheapest_first(Rest, Search, Visit)
    ).

offer([], _, _, _, Heap, Heap).
offer([Link|Links], Before, Length, Seen, Heap, Largest) :-
    Link = link(To, _, Doubt),
    (   add_nb_set(To, Seen, false)
    ->  Larger = Heap
    ;   follow(Link, Before, Visit),
        arg(1, Before, From),
        arg(2, Visit, Cost),
        add_to_heap(Heap, rank(Cost, Length, To, From, Doubt), Length-Visit, Larger)
    ),
    offer(Links, Before, Length, Seen, Larger, Largest).

follow(link(To, Weight, Doubt), Before, visit(To, Cost, Weight, Before, Doubts)) :-
    Before = visit(_, SoFar, _, _, Earlier),
    Cost is SoFar + Weight,
    ( Doubt == 0 -> Doubts = Earlier ; Doubts = [Doubt|Earlier] ).

% Links has link(To, Weight, Doubt) for each edge from the node of a visit.
links(search(Graph, Target, _), visit(From, _, _, _, _), Links) :-
    (   '$may_be_unknown'
    ->  findall(Link, possible_link(Graph, From, Target, Link), Found),
        sort(Found, Links)  % an edge that is firm comes before the same in doubt
    ;   findall(link(To, Weight, 0), edge(Graph, From, To, Weight), Links)
    ),
    check_links(Links, Graph, From).

possible_link(Graph, From, Target, link(To, Weight, Doubt)) :-
    '$known_parts'('$graphs':edge(Graph, From, End, Given), [End, Given], [To, Weight], Doubt),
    ( Doubt \== 0, var(To) -> To = Target ; true ),
    ( Doubt \== 0, var(Weight) -> Weight = 0 ; true ).

edge(plain(Edge), From, To, 1) :- call(Edge, From, To).
edge(weighted(Edge), From, To, Weight) :- call(Edge, From, To, Weight).

firm_edge(Graph, From, To) :-
    '$truth'('$graphs':edge(Graph, From, To, _), true),
    \+ '$has_unknown'(To).

check_links([], _, _).
check_links([link(To, Weight, Doubt)|Links], Graph, From) :-
    (   Doubt == 0,
        \+ ground(To)
    ->  bad_edge(instantiation_error, Graph, 'an end', From-To)
    ;   number(Weight),
        Weight >= 0
    ->  check_links(Links, Graph, From)
    ;   weight_error(Weight, Error),
        bad_edge(Error, Graph, 'the weight', From-To)
    ).

weight_error(Weight, instantiation_error) :- var(Weight), !.
weight_error(Weight, domain_error(weight_of_zero_or_more, Weight)) :- number(Weight), !.
weight_error(Weight, type_error(number, Weight)).

nodes_to(start, Nodes, Nodes).
nodes_to(visit(Node, _, _, Before, _), Later, Nodes) :- nodes_to(Before, [Node|Later], Nodes).

% Of the edges between two nodes, Which says whether `any` will do, or only the `least`.
path_steps(Graph, visit(To, _, Least, Before, _), Which, Later, Steps) :-
    (   Before = visit(From, _, _, _, _)
    ->  ( Which == least -> Weight = Least ; true ),
        edge_step(Graph, Weight, From-To, Step),
        path_steps(Graph, Before, Which, [Step|Later], Steps)
    ;   Steps = Later
    ).

% For a why-not: Nodes are all that the start of a call of shortest_path leads to, if that is known.
'$reached'(Module:Goal, Nodes) :-
    Goal =.. [_, Edge, From, _, _|Cost],
    ( Cost == [] -> Graph = plain(Module:Edge) ; Graph = weighted(Module:Edge) ),
    findall(Node-Doubts, visit_to(Graph, From, _, visit(Node, _, _, _, Doubts)), [_|Found]),
    pairs_keys_values(Found, Nodes, Each),
    maplist(==([]), Each).


% Cycles and orders, which need the whole relation.

% Firm is the sorted list of From-To for the edges that are sure. Doubtful has Doubt-(From-To).
all_edges(Edge, Caller, Firm, Doubtful) :-
    (   '$may_be_unknown'
    ->  Known = '$known_parts'(call(Edge, Start, End), [Start, End], [From, To], Doubt),
        findall(Doubt-(From-To), Known, Found),
        partition(is_firm, Found, Sure, Doubtful),
        pairs_values(Sure, Edges)
    ;   findall(From-To, call(Edge, From, To), Edges),
        Doubtful = []
    ),
    (   ground(Edges)
    ->  sort(Edges, Firm)
    ;   exclude(ground, Edges, [Open|_]),
        bad_edge(instantiation_error, Caller, 'an end', Open)
    ).

is_firm(0-_).

component(Edge, Nodes, IsRecording, Steps) :-
    all_edges(Edge, cyclic_component/2, Firm, Doubtful),
    cyclic_groups(Firm, Graph, Groups),
    (   Doubtful == []
    ->  Settled = Groups,
        Growing-Possible = []-[]
    ;   possible_groups(Firm, Doubtful, Largest),
        ord_intersection(Groups, Largest, Settled),
        ord_subtract(Groups, Settled, Growing),
        ord_subtract(Largest, Settled, Possible)
    ),
    if_recording(IsRecording, ord_list_to_assoc(Graph), Index),
    pairs_keys(Doubtful, Doubts),
    (   Possible = [_|_],
        unknown_answers(Doubts, Nodes),
        Steps = []
    ;   (   member(Group, Settled),
            Nodes = Group
        ;   Growing = [Group|_],
            unknown(Doubts, Nodes)
        ),
        if_recording(IsRecording, group_steps(Edge, Index, Group), Steps)
    ).

cyclic_groups(Edges, Graph, Groups) :-
    vertices_edges_to_ugraph([], Edges, Graph),
    '$cyclic_components'(Graph, Groups).

% Groups form cycles if every doubtful edge holds, and each unknown end is every node at once.
possible_groups(Firm, Doubtful, Groups) :-
    pairs_values(Doubtful, Open),
    copy_term(Open, Edges),
    pairs_keys_values(Edges, Starts, Ends),
    term_variables(Starts, Sources),
    term_variables(Ends, Sinks),
    maplist(=('$any'(start)), Sources),
    maplist(=('$any'(end)), Sinks),
    append(Edges, Firm, Given),
    vertices_edges_to_ugraph([], Given, Graph),
    vertices(Graph, Nodes),
    findall(Node-'$any'(start), ( Sources = [_|_], member(Node, Nodes) ), All, Later),
    findall('$any'(end)-Node, ( Sinks = [_|_], member(Node, Nodes) ), Later, Given),
    exclude(is_idle_loop, All, Possible),
    cyclic_groups(Possible, _, Groups).

is_idle_loop('$any'(Side)-'$any'(Side)).

group_steps(Edge, Index, Group, Steps) :-
    ears(Index, Group, Ears),
    append(Ears, Edges),
    maplist(edge_step(plain(Edge), _), Edges, Steps).

% Ears are lists of edges that tie a group together. The first is a cycle through its first node,
% and each of the others leaves the earlier ones, takes in more nodes, and comes back.
ears(_, [Only], [[Only-Only]]) :- !.
ears(Index, Group, Ears) :-
    Group = [First|_],
    pairs_keys(Marked, Group),
    ord_list_to_assoc(Marked, Marks),
    findall(From-To, edge_within(Index, Marks, From, To), Edges),
    transpose_pairs(Edges, Turned),
    tree(Edges, First, Outwards),
    tree(Turned, First, Inwards),
    list_to_assoc(Inwards, Homewards),
    get_assoc(First, Marks, tied),
    convlist(ear(Marks, Homewards), Outwards, Ears).

edge_within(Index, Members, From, To) :-
    gen_assoc(From, Members, _),
    neighbour(Index, From, To),
    get_assoc(To, Members, _).

neighbour(Index, From, To) :- get_assoc(From, Index, Neighbours), member(To, Neighbours).

% Tree has Node-Parent for the shortest paths from Root, the nearest first.
tree(Edges, Root, Tree) :-
    vertices_edges_to_ugraph([], Edges, Graph),
    ord_list_to_assoc(Graph, Index),
    Visit = visit(Node, _, _, visit(Parent, _, _, _, _), _),
    findall(Node-Parent, visit(plain('$graphs':neighbour(Index)), Root, _, Visit), Tree).

ear(Marks, Homewards, Node-Parent, [Parent-Node|Back]) :-
    way_back(Node, Marks, Homewards, Back),
    Back = [_|_].

way_back(Node, Marks, Homewards, Edges) :-
    get_assoc(Node, Marks, Mark),
    (   Mark == tied
    ->  Edges = []
    ;   Mark = tied,
        get_assoc(Node, Homewards, Next),
        Edges = [Node-Next|Later],
        way_back(Next, Marks, Homewards, Later)
    ).

order(Edge, Nodes, IsRecording, Steps) :-
    all_edges(Edge, topological_order/2, Firm, Doubtful),
    vertices_edges_to_ugraph([], Firm, Graph),
    '$least_top_sort'(Graph, Sorted),
    pairs_keys(Doubtful, Doubts),
    (   Doubts == []
    ->  Nodes = Sorted
    ;   possible_groups(Firm, Doubtful, [])
    ->  unknown(Doubts, Nodes)
    ;   unknown_answers(Doubts, Nodes)
    ),
    if_recording(IsRecording, first_steps(Edge, Firm), Steps).

% For a why-not: Nodes are a shortest cycle through the first node that is on one.
'$cycle_steps'(Edge, Nodes-Steps) :-
    all_edges(Edge, topological_order/2, Firm, _),
    cyclic_groups(Firm, Graph, [[First|_]|_]),
    ord_list_to_assoc(Graph, Index),
    visit(plain('$graphs':neighbour(Index)), First, _, Visit),
    arg(1, Visit, Last),
    neighbour(Index, Last, First),
    !,
    nodes_to(Visit, [First], Nodes),
    findall(From-To, nextto(From, To, Nodes), Cycle),
    first_steps(Edge, Cycle, Steps).


% Counts

top(Edge, N, Ranking, IsRecording, Steps) :-
    must_be(nonneg, N),
    all_edges(Edge, top_n/3, Firm, Doubtful),
    highest(Firm, N, Groups),
    maplist(count, Groups, Counts),
    pairs_keys_values(Doubtful, Doubts, Open),
    (   ( Doubts == [] ; N == 0 ; cannot_change(Counts, N, Firm, Doubts, Open) )
    ->  Ranking = Counts,
        if_recording(IsRecording, maplist(count_step(Edge), Groups), Steps)
    ;   unknown(Doubts, Ranking),
        Steps = []
    ).

% Groups has Node-Neighbours for the first N nodes, by how many neighbours they have.
highest(Edges, N, Groups) :-
    group_pairs_by_key(Edges, All),
    map_list_to_pairs(size, All, Sized),
    sort(1, @>=, Sized, Sorted),
    first(N, Sorted, Best, _),
    pairs_values(Best, Groups).

size(_-Neighbours, Count) :- length(Neighbours, Count).

count(Node-Neighbours, Node-Count) :- length(Neighbours, Count).

cannot_change(Counts, N, Firm, Doubts, Open) :-
    pairs_keys(Open, Nodes),
    ground(Nodes),
    forall(member(Doubt, Doubts), '$few_cases'(0, [Doubt])),  % none stands for many edges
    append(Open, Firm, Edges),
    sort(Edges, Possible),
    highest(Possible, N, Groups),
    maplist(count, Groups, Counts).

count_step(Edge, Node-Neighbours, counted(Module:Goal, Steps)) :-
    strip_module(Edge, Module, Plain),
    length(Neighbours, Count),
    Goal = aggregate_all(count, To, call(Plain, Node, To), Count),
    findall(Node-Neighbour, member(Neighbour, Neighbours), Edges),
    first_steps(Edge, Edges, Steps).

first(N, List, First, Rest) :-
    (   N > 0,
        List = [Item|Items]
    ->  First = [Item|More],
        Fewer is N - 1,
        first(Fewer, Items, More, Rest)
    ;   First-Rest = []-List
    ).


% Proofs, unknown results and errors

explained(Question) :-
    '$explained'(call('$graphs':Question, IsRecording, Steps), IsRecording, Steps).

if_recording(false, _, []).
if_recording(true, Goal, Result) :- call(Goal, Result).

% As many edges are cited as findall/3 would show.
first_steps(Edge, Edges, Steps) :-
    first(100, Edges, Shown, Others),
    maplist(edge_step(plain(Edge), _), Shown, Cited),
    length(Others, Count),
    append(Cited, [left_out(Count)], Steps).

% Finding the step binds no variable of the closure. A relation that draws lots may have none.
edge_step(Graph, Weight, From-To, Step) :-
    findall(Found, once('$graphs':recorded_edge(Graph, From, To, Weight, Found)), Steps),
    (   Steps = [Step]
    ->  true
    ;   edge_goal(Graph, From, To, Weight, Goal),
        Step = goal(Goal, [])
    ).

% Some relations answer only if the end is open, as it was in the search.
recorded_edge(Graph, From, To, Weight, Step) :-
    ( End = To ; true ),
    edge_goal(Graph, From, End, Given, Goal),
    '$truth'('$record'(Goal, Step), true),
    End == To,
    ( var(Weight) ; Graph = plain(_) ; Given == Weight ).

edge_goal(plain(Edge), From, To, _, Module:call(Plain, From, To)) :-
    strip_module(Edge, Module, Plain).
edge_goal(weighted(Edge), From, To, Weight, Module:call(Plain, From, To, Weight)) :-
    strip_module(Edge, Module, Plain).

% There is a Result, but what it is rests on Doubts.
unknown(Doubts, Result) :- '$guess'(Doubts, Cause), '$vague'(Value, Cause), Result = Value.

% There may be any number of answers.
unknown_answers(Doubts, Answer) :- unknown(Doubts, Answers), member(Any, Answers), Answer = Any.

bad_edge(Error, Caller, Part, From-To) :-
    copy_term_nat(From-To, Start-End),
    term_variables(Start-End, Open),
    maplist(=('$VAR'('_')), Open),
    Options = [quoted(true), numbervars(true), max_depth(12)],
    format(atom(Remark), '~w of the edge from ~W to ~W', [Part, Start, Options, End, Options]),
    bad_input(Error, Caller, Remark).

bad_input(Error, plain(_), Remark) :- bad_input(Error, shortest_path/4, Remark).
bad_input(Error, weighted(_), Remark) :- bad_input(Error, shortest_path/5, Remark).
bad_input(Error, Name/Arity, Remark) :- throw(error(Error, context(Name/Arity, Remark))).
