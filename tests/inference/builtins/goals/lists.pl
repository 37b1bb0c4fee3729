% Lists, sorting, pairs and ordered sets.
det(Goal) :- call_cleanup(Goal, Done = true), ( Done == true -> write(det) ; write(open) ).
by_length(Order, A, B) :- length(A, M), length(B, N), compare(Order, M, N).
t(det(member(X, [a,b]))).
t(member(a, L)).
t(member(a, foo)).
t(memberchk(b, [a,b,b])).
t(memberchk(a, L)).
t(memberchk(c, [a|b])).
t(memberchk(a, foo)).
t(memberchk(f(X), [g(1),f(2),f(3)])).
t(append(X, Y, [a,b])).
t(det(append([a], [b], X))).
t(append(X, [c], [a,b,c])).
t(append([[a],[],[b,c]], X)).
t(append([X,Y], [a])).
t(append(foo, X)).
t(append(_, X)).
t(append([a], X)).
t(prefix(X, [a,b])).
t(det(select(X, [a,b,c], R))).
t(select(x, L, [a,b])).
t(select(a, [], R)).
t(selectchk(a, [b,a,a], R)).
t(selectchk(z, [a], R)).
t(selectchk(a, [a,b,a], [a,b])).
t(select(a, [a,b,a], x, R)).
t(selectchk(a, [a,b,a], x, R)).
t(length([a,b], N)).
t(length(L, 2)).
t(length(L, N)).
t(length([a|T], 3)).
t(length([a,b|T], 1)).
t(length(L, -1)).
t(length([], -1)).
t(length([a], -1)).
t(length(L, a)).
t(length([a], 1.0)).
t(length(foo, N)).
t(length([a|b], N)).
t(length([a|b], 1)).
t(length(L, L)).
t(length([a|T], T)).
t(\+ \+ (L = [a|L], catch(length(L, _), error(type_error(K, _), _), write(K)))).
t(det(nth0(1, [a,b,c], X))).
t(det(nth1(I, [a,b], X))).
t(nth0(5, [a], X)).
t(nth1(0, [a], X)).
t(nth0(-1, [a], X)).
t(nth1(-1, [a], X)).
t(nth0(a, [a], X)).
t(nth1(1.0, [a], X)).
t(nth1(2, L, x)).
t(nth0(I, [a,b,a], a)).
t(nth0(7, L, x)).
t(nth0(I, [a,b], X, R)).
t(nth1(I, [a,b], X, R)).
t(nth0(1, L, x, [a,b])).
t(nth1(1, L, x, [a,b])).
t(nth1(I, L, x, [a])).
t(nth1(0, [a], X, R)).
t(nth0(-1, [a], X, R)).
t(nth0(a, [a], X, R)).
t(det(reverse([a,b,c], X))).
t(once(reverse(X, [a,b]))).
t(reverse([a|b], X)).
t(det(last([a,b], X))).
t(last([], X)).
t(last(L, x)).
t(nextto(X, Y, [1,2,3])).
t(same_length([a,b], L)).
t(same_length(L, [a])).
t(proper_length([a], N)).
t(proper_length([a|_], N)).
t(permutation([1,2,3], P)).
t(permutation(P, [1,2,3])).
t(permutation([1,2], [X])).
t(permutation(X, Y)).
t(permutation(foo, X)).
t(permutation([a|T], [b,a])).
t(permutation([], P)).
t(flatten([a,[b,[c,X]],[],d], F)).
t(flatten(a, F)).
t(flatten(X, F)).
t(flatten([a|T], F)).
t(flatten([[a]], [[a]])).
t(clumped([a,a,b,a], C)).
t(clumped([], C)).
t(numlist(1, 4, L)).
t(numlist(2, 1, L)).
t(numlist(3, 1, L)).
t(numlist(a, 2, L)).
t(numlist(1, _, L)).
t(numlist(1, 2.0, L)).
t(sum_list([1,2.5], S)).
t(sum_list([], S)).
t(sumlist([1,2], S)).
t(sum_list([a], S)).
t(sum_list([1+2], S)).
t(sum_list([_], S)).
t(max_list([1,3,2], M)).
t(max_list([], M)).
t(min_list([2,1.0,3], M)).
t(min_list([], M)).
t(max_list([a,b], M)).
t(max_list([1+1], M)).
t(max_member(M, [a,f(x),3])).
t(min_member(M, [a,f(x),3])).
t(max_member(M, [])).
t(max_member(=<, M, [1,2.0,2])).
t(min_member(=<, M, [1.0,1,2])).
t(max_member(@>=, M, [b,a,c])).
t(delete([a,f(1),b,f(2)], f(_), R)).
t(delete([a,X], a, R)).
t(det(subtract([a,b,c,a], [a], R))).
t(subtract([X], [a], R)).
t(det(intersection([a,b,c], [c,a], R))).
t(det(union([a,b], [c,a], R))).
t(subset([a], [b,a])).
t(subset([z], [a])).
t(subset([], foo)).
t(subset([X], [a,b])).
t(list_to_set([b,a,b,X,1,1.0,X,Y], S)).
t(list_to_set(foo, S)).
t(list_to_set([a|_], S)).
t(is_set([a,b])).
t(is_set([a,a])).
t(is_set([a|_])).
t(is_set(foo)).
t(sort([c,1,b,2.0,f(x),"s",Z,b], S)).
t(sort(foo, S)).
t(sort([a|_], S)).
t(sort([a|b], S)).
t(sort([b,a], [a|b])).
t(msort([b,a,b], S)).
t(msort(_, S)).
t(keysort([b-1,a-2,b-0,a-1], S)).
t(keysort([a], S)).
t(keysort([_], S)).
t(keysort([a-1|_], S)).
t(keysort(foo, S)).
t(sort(0, @>=, [1,3,2,3], S)).
t(sort(0, @>, [1,3,2,3], S)).
t(sort(1, @<, [f(2,a),f(1,b),f(2,c)], S)).
t(sort(1, @>=, [f(2,a),f(1,b),f(2,c)], S)).
t(sort(2, @=<, [a-2,b-1], S)).
t(sort(0, <, [b,a], S)).
t(sort(0, foo, [a], S)).
t(sort(0, _, [a], S)).
t(sort(0, 1, [a], S)).
t(sort(-1, @<, [a], S)).
t(sort(_, @<, [a], S)).
t(sort(1, @<, [a,b], S)).
t(sort(2, @<, [f(a),f(b)], S)).
t(sort([1,2], @<, [f(a-2),f(b-1)], S)).
t(predsort(compare, [c,a,b,a], S)).
t(det(predsort(by_length, [[a,b],[c],[d,e],[],[f],[g,h,i],[j]], S))).
t(predsort(compare, [], S)).
t(predsort([_,_,_]>>fail, [a,b], S)).
t(pairs_keys_values(P, [a,b], [1,2])).
t(pairs_keys_values([a-1], K, V)).
t(pairs_keys([a-1,b-2], K)).
t(pairs_values([a-1,b-2], V)).
t(group_pairs_by_key([a-1,a-2,b-3,a-4], G)).
t(transpose_pairs([a-2,b-1], T)).
t(map_list_to_pairs(length, [[a],[]], P)).
t(det(pairs_keys_values(P, [a], V))).
t(is_ordset([a,b])).
t(is_ordset([b,a])).
t(is_ordset(foo)).
t(list_to_ord_set([b,a,b], S)).
t(ord_empty(S)).
t(ord_seteq([a], [a])).
t(ord_memberchk(b, [a,b])).
t(ord_memberchk(X, [a])).
t(ord_add_element([a,c], b, S)).
t(ord_add_element([a], a, S)).
t(ord_del_element([a,b], a, S)).
t(ord_selectchk(b, [a,b], S)).
t(ord_selectchk(b, S, [a,c])).
t(ord_selectchk(z, [a], S)).
t(ord_subset([a,c], [a,b,c])).
t(ord_subset([a,d], [a,b,c])).
t(ord_intersect([a,c], [b,c])).
t(ord_disjoint([a], [b])).
t(ord_disjoint([a], [a])).
t(ord_intersect([a,b], [b,c], S)).
t(det(ord_intersection([a,b,d], [b,c,d], S))).
t(ord_intersection([[a,b],[b,c],[b]], S)).
t(ord_intersection([a,b], [b,c], I, D)).
t(det(ord_subtract([a,b,d], [b,c], S))).
t(ord_symdiff([a,b], [b,c], S)).
t(det(ord_union([a,d], [b,d,e], S))).
t(ord_union([[b],[a,b],[]], S)).
t(ord_union([a,b], [b,c], U, N)).
