% Gathering, summing up and choosing among answers.
det(Goal) :- call_cleanup(Goal, Done = true), ( Done == true -> write(det) ; write(open) ).
age(ann, 7, f). age(bo, 11, m). age(cy, 7, m). age(di, 11, f).
loop :- loop, write(never).
deep(0).
deep(s(N)) :- deep(N).
t(bagof(N, age(N, A, S), L)).
t(bagof(N, S^age(N, A, S), L)).
t(det(bagof(N, A^S^age(N, A, S), L))).
t(bagof(X, fail, L)).
t(bagof(X, _, L)).
t(bagof(X, 1, L)).
t(bagof(X, Y^_, L)).
t(bagof(X, (X = 1 ; X = 2), foo)).
t(bagof(X, (X = 1 ; X = 2), [A|b])).
t(bagof(X, (X = Y ; X = Z ; Y = 1), L)).
t(bagof(f(X,Y), (X = a ; Y = b), L)).
t(bagof(X, member(X-Y, [1-A,2-B,3-A]), L)).
t(bagof(X, user:(Y^member(X-Y, [1-a,2-b])), L)).
t(bagof(1, (Y = 1 ; Y = 2), L)).
t(bagof(X, (member(X, [1,2]), !), L)).
t(setof(A, N^S^age(N, A, S), L)).
t(setof(A-Ns, setof(N, S^age(N, A, S), Ns), L)).
t(setof(X, member(X, [b,a,b]), [a|T])).
t(setof(X, member(X, [f(U,b),f(V,c)]), L)).
t(setof(X, fail, L)).
t(setof(X, member(X, [a]), foo)).
t(setof(X, member(X, [2,1]), [2,1])).
t(findall(X, member(X, [1]), L, T)).
t(aggregate_all(count, age(_,_,_), N)).
t(aggregate_all(count, fail, N)).
t(aggregate_all(sum(A), age(_,A,_), N)).
t(aggregate_all(sum(A/2), age(_,A,_), N)).
t(aggregate_all(sum(A), fail, N)).
t(aggregate_all(sum(A), age(A,_,_), N)).
t(aggregate_all(max(A), age(_,A,_), N)).
t(aggregate_all(min(A+1), age(_,A,_), N)).
t(aggregate_all(max(A), fail, N)).
t(aggregate_all(min(A), fail, N)).
t(aggregate_all(max(A,W), age(W,A,_), N)).
t(aggregate_all(min(A,W), age(W,A,_), N)).
t(aggregate_all(max(A,W), fail, N)).
t(aggregate_all(bag(A), age(_,A,_), N)).
t(aggregate_all(set(A), age(_,A,_), N)).
t(aggregate_all(r(count,max(A),bag(A)), age(_,A,_), N)).
t(aggregate_all(r(count,sum(A)), fail, N)).
t(aggregate_all(r(count,max(A)), fail, N)).
t(aggregate_all(_, true, N)).
t(aggregate_all(foo, true, N)).
t(aggregate_all(foo(a), true, N)).
t(aggregate_all(count, A, age(_,A,_), N)).
t(aggregate_all(sum(A), S, age(_,A,S), N)).
t(aggregate_all(max(X), member(X, [1,2.0,2]), N)).
t(aggregate(count, N^S^age(N,A,S), C)).
t(aggregate(max(A,N), age(N,A,S), C)).
t(aggregate(sum(A), N^age(N,A,S), C)).
t(aggregate(count, fail, C)).
t(aggregate(r(min(A),set(N)), age(N,A,S), C)).
t(aggregate(count, A, N^S^age(N,A,S), C)).
t(aggregate(bag(N), A^age(N,A,S), C)).
t(foreach(member(X, [1,2]), X > 0)).
t(foreach(member(X, [1,2]), X = Y)).
t(foreach(member(X, [1,1]), X = Y)).
t(foreach(fail, fail)).
t((foreach(member(X, [1,2]), dif(X, Y)), member(Y, [1,3]))).
t(once(foreach(member(X, [1,2]), member(X, L)))).
t(det(limit(2, between(1, 9, X)))).
t(limit(0, true)).
t(limit(-1, true)).
t(limit(infinite, member(X, [1,2]))).
t(limit(a, true)).
t(offset(1, member(X, [1,2,3]))).
t(offset(0, member(X, [1]))).
t(offset(-1, true)).
t(call_nth(member(X, [a,b]), N)).
t(call_nth(member(X, [a,b,c]), 2)).
t(call_nth(true, 0)).
t(call_nth(true, -1)).
t(call_nth(true, a)).
t(distinct(member(X, [a,b,a,f(_),f(_)]))).
t(distinct(A, age(N,A,_))).
t(findall(X, distinct(X, (between(1, 300, Y), X is Y mod 37)), L)).
t(order_by([asc(A)], age(N,A,_))).
t(order_by([desc(A),desc(N)], age(N,A,_))).
t(order_by([desc(A),asc(S)], age(N,A,S))).
t(order_by([], true)).
t(order_by([foo], true)).
t(group_by(A, N, age(N,A,_), L)).
t(findnsols(2, X, between(1, 5, X), L)).
t(findnsols(2, X, between(1, 4, X), L)).
t(findnsols(2, X, (between(1, 5, X), X < 5), L)).
t(findnsols(2, X, fail, L)).
t(findnsols(0, X, true, L)).
t(findnsols(9, X-_, between(1, 6, X), L, T)).
t(findnsols(-1, X, true, L)).
t(findnsols(a, X, true, L)).
t((empty_nb_set(S), add_nb_set(b, S), add_nb_set(a, S, New), add_nb_set(b, S, Old), size_nb_set(S, N), nb_set_to_list(S, L), findall(X, gen_nb_set(S, X), G), print([New,Old,N,L,G]), fail)).
t(call_with_time_limit(60, member(X, [1,2]))).
t(call_with_time_limit(0, true)).
t(call_with_time_limit(60, fail)).
t(call_with_inference_limit(true, 1000, R)).
t(call_with_inference_limit(member(X, [1,2]), 1000, R)).
t(call_with_inference_limit(loop, 1000, R)).
t(call_with_inference_limit(fail, 1000, R)).
t(call_with_inference_limit(throw(a), 1000, R)).
t(call_with_depth_limit(true, 10, R)).
t(call_with_depth_limit(deep(s(s(0))), 10, R)).
t(call_with_depth_limit(deep(s(s(0))), 2, R)).
t(call_with_depth_limit(loop, 10, R)).
t(call_with_depth_limit(fail, 10, R)).
t(call_with_depth_limit(deep(X), 3, R)).
t(catch_with_backtrace(throw(a), X, true)).
