% Association lists, trees, heaps, graphs and options.
double(X, Y) :- Y is 2 * X.
put(Key, Before, After) :- put_assoc(Key, Before, Key, After).
del(Key, Before, After) :- del_assoc(Key, Before, _, After), is_assoc(After).
scattered(Step, Count, Keys) :- findall(K, ( between(1, Count, I), K is I * Step mod 101 ), Keys).
churn(Left) :- scattered(37, 100, In), foldl(put, In, t, Full), is_assoc(Full), scattered(59, 90, Out), foldl(del, Out, Full, Rest), assoc_to_keys(Rest, Left).
tree(Tree) :- list_to_rbtree([b-2,a-1,c-3], Tree).
shows(Goal, Term) :- forall(Goal, print(Term)), fail.
graph([a-[b,c], b-[d], c-[d], d-[], e-[a]]).
t(empty_assoc(A)).
t(churn(L)).
t(foldl(put, [1,2,3,4,5,6], t, A)).
t(foldl(put, [5,1,3,9,7,2], t, A)).
t(list_to_assoc([b-2,a-1,c-3,d-4], A)).
t(list_to_assoc([a-1,a-2], A)).
t(list_to_assoc(foo, A)).
t(list_to_assoc([], A)).
t(ord_list_to_assoc([a-1,b-2], A)).
t(ord_list_to_assoc([b-1,a-2], A)).
t(is_assoc(foo)).
t(is_assoc(_)).
t(get_assoc(a, _, V)).
t(get_assoc(a, t, V)).
t((list_to_assoc([b-2,a-1,c-3], A), get_assoc(c, A, V), get_assoc(a, A, O, B, 9), min_assoc(A, K, _), max_assoc(A, L, _))).
t((list_to_assoc([b-2,a-1], A), gen_assoc(K, A, V))).
t((list_to_assoc([b-2,a-1], A), assoc_to_list(A, L), assoc_to_values(A, V), map_assoc(integer, A), map_assoc(double, A, B))).
t((list_to_assoc([b-2,a-1,c-3], A), del_min_assoc(A, K, V, B), del_max_assoc(B, L, W, C))).
t(del_assoc(a, t, V, A)).
t(min_assoc(t, K, V)).
t(shows((rb_new(T), rb_empty(T), is_rbtree(T), rb_insert(T, a, 1, U), rb_insert_new(U, b, 2, V), \+ rb_insert_new(V, b, 3, _), rb_visit(V, L)), L)).
t(shows((tree(T), rb_in(K, V, T), rb_lookup(K, W, T)), K-V-W)).
t(shows((tree(T), rb_update(T, a, 7, U), rb_update(U, b, O, 8, V), rb_apply(V, c, double, W), rb_visit(W, L)), O-L)).
t(shows((tree(T), rb_delete(T, a, U), rb_delete(U, b, X, V), rb_keys(V, L), rb_size(V, N)), X-L-N)).
t(shows((tree(T), rb_min(T, A, _), rb_max(T, B, _), rb_del_min(T, C, _, U), rb_del_max(U, D, _, _)), [A,B,C,D])).
t(shows((ord_list_to_rbtree([a-1,b-2], T), rb_map(T, integer), rb_map(T, double, U), rb_fold([_-V,A,B]>>(B is A+V), U, 0, S)), S)).
t((empty_heap(H), add_to_heap(H, 2, b, I), add_to_heap(I, 1, a, J), get_from_heap(J, P, K, R), heap_size(J, N))).
t((list_to_heap([3-c,1-a,2-b,1-z,2-y,1-x], H), heap_to_list(H, L), min_of_heap(H, P, K), min_of_heap(H, _, _, Q, M))).
t((singleton_heap(H, 1, a), merge_heaps(H, H, M))).
t(shows((list_to_heap([3-c,1-a,2-b], H), delete_from_heap(H, P, b, R), heap_to_list(R, L)), P-L)).
t((empty_heap(H), get_from_heap(H, _, _, _))).
t(vertices_edges_to_ugraph([z], [b-c,a-b,a-c], G)).
t((graph(G), vertices(G, V), edges(G, E), neighbours(a, G, N), neighbors(d, G, M))).
t((graph(G), add_vertices(G, [z,a], H), del_vertices(G, [b], I))).
t((graph(G), add_edges(G, [d-z], H), del_edges(G, [a-b], I))).
t((graph(G), transpose_ugraph(G, T), complement(G, C))).
t((graph(G), compose(G, G, C), ugraph_union(G, C, U))).
t((graph(G), reachable(a, G, R), transitive_closure(G, C))).
t((graph(G), top_sort(G, S))).
t(top_sort([a-[b],b-[a]], S)).
t((graph(G), reachable(z, G, R))).
t(option(a(X), [b(1),a(2),a(3)])).
t(option(a(X), [a=1])).
t(option(a(X), [])).
t(option(a(X), [], 5)).
t(option(a(2), [a(1)], 2)).
t(select_option(a(X), [b(1),a(2)], R)).
t(select_option(a(X), [b(1)], R, 0)).
t(merge_options([b(1)], [a(2),b(3)], M)).
