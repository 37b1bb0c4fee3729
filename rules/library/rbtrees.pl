% Maps under the names that programs written for red-black trees use. They are association lists.

:- module(rbtrees, [
    rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_in/3, rb_insert/4, rb_insert_new/4,
    rb_update/4, rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4, rb_min/3, rb_max/3,
    rb_del_min/4, rb_del_max/4, rb_visit/2, rb_keys/2, rb_size/2, rb_map/2, rb_map/3, rb_fold/4,
    list_to_rbtree/2, ord_list_to_rbtree/2
]).

:- meta_predicate rb_apply(+, +, 2, -), rb_map(+, 1), rb_map(+, 2, -), rb_fold(3, +, +, -).

%! rb_new(-Tree)
%! rb_empty(?Tree)
%  Tree has no keys.
rb_new(Tree) :- empty_assoc(Tree).
rb_empty(Tree) :- empty_assoc(Tree).

%! is_rbtree(@Term)
%  Term is a tree.
is_rbtree(Term) :- is_assoc(Term).

%! rb_lookup(+Key, -Value, +Tree)
%! rb_in(?Key, ?Value, +Tree)
%  Tree has Value for Key.
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).

%! rb_insert(+Tree, +Key, ?Value, -Changed)
%  Changed is Tree with Value for Key.
rb_insert(Tree, Key, Value, Changed) :- put_assoc(Key, Tree, Value, Changed).

%! rb_insert_new(+Tree, +Key, ?Value, -Changed)
%  Tree lacks Key, and Changed has Value for it.
rb_insert_new(Tree, Key, Value, Changed) :-
    \+ get_assoc(Key, Tree, _),
    put_assoc(Key, Tree, Value, Changed).

%! rb_update(+Tree, +Key, ?New, -Changed)
%! rb_update(+Tree, +Key, ?Old, ?New, -Changed)
%  Tree has Key, and Changed has New for it.
rb_update(Tree, Key, New, Changed) :- get_assoc(Key, Tree, _, Changed, New).
rb_update(Tree, Key, Old, New, Changed) :- get_assoc(Key, Tree, Old, Changed, New).

%! rb_apply(+Tree, +Key, :Goal, -Changed)
%  Changed is Tree with the value of Key replaced by what Goal gives for it.
rb_apply(Tree, Key, Goal, Changed) :- get_assoc(Key, Tree, Old, Changed, New), call(Goal, Old, New).

%! rb_delete(+Tree, +Key, -Rest)
%! rb_delete(+Tree, +Key, -Value, -Rest)
%  Tree has Key, and Rest has its other keys.
rb_delete(Tree, Key, Rest) :- del_assoc(Key, Tree, _, Rest).
rb_delete(Tree, Key, Value, Rest) :- del_assoc(Key, Tree, Value, Rest).

%! rb_min(+Tree, -Key, -Value)
%  Key is the first key of Tree, and has Value.
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).

%! rb_max(+Tree, -Key, -Value)
%  Key is the last key of Tree, and has Value.
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

%! rb_del_min(+Tree, -Key, -Value, -Rest)
%  Rest is Tree without its first Key, which has Value.
rb_del_min(Tree, Key, Value, Rest) :- del_min_assoc(Tree, Key, Value, Rest).

%! rb_del_max(+Tree, -Key, -Value, -Rest)
%  Rest is Tree without its last Key, which has Value.
rb_del_max(Tree, Key, Value, Rest) :- del_max_assoc(Tree, Key, Value, Rest).

%! rb_visit(+Tree, -Pairs)
%  Pairs are the keys and values of Tree, in order.
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).

%! rb_keys(+Tree, -Keys)
%  Keys are the keys of Tree, in order.
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).

%! rb_size(+Tree, -Size)
%  Tree has Size keys.
rb_size(Tree, Size) :- assoc_to_list(Tree, Pairs), length(Pairs, Size).

%! rb_map(+Tree, :Goal)
%  Goal holds for each value of Tree.
rb_map(Tree, Goal) :- once(map_assoc(Goal, Tree)).

%! rb_map(+Tree, :Goal, -Mapped)
%  Mapped is Tree with each value replaced by what Goal gives for it.
rb_map(Tree, Goal, Mapped) :- once(map_assoc(Goal, Tree, Mapped)).

%! rb_fold(:Goal, +Tree, +Start, -End)
%  Goal takes Start to End, one pair Key-Value of Tree at a time.
rb_fold(Goal, Tree, Start, End) :- assoc_to_list(Tree, Pairs), foldl(Goal, Pairs, Start, End).

%! list_to_rbtree(+Pairs, -Tree)
%! ord_list_to_rbtree(+Pairs, -Tree)
%  Tree has Pairs.
list_to_rbtree(Pairs, Tree) :- sort(1, @<, Pairs, Sorted), ord_list_to_assoc(Sorted, Tree).
ord_list_to_rbtree(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
