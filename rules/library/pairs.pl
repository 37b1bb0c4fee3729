% Lists of pairs, each written Key-Value.

:- module(pairs, [
    pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2, transpose_pairs/2,
    map_list_to_pairs/3
]).

:- meta_predicate map_list_to_pairs(2, +, -).

%! pairs_keys_values(?Pairs, ?Keys, ?Values)
%  Pairs has Keys and Values.
pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%! pairs_keys(?Pairs, ?Keys)
%  Keys are the keys of Pairs.
pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :- pairs_keys(Pairs, Keys).

%! pairs_values(?Pairs, ?Values)
%  Values are the values of Pairs.
pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :- pairs_values(Pairs, Values).

%! group_pairs_by_key(+Pairs, -Groups)
%  Groups has a pair Key-Values for each run of Pairs with the same key.
group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    run(Pairs, Key, Values, Others),
    group_pairs_by_key(Others, Groups).

run(Pairs, Key, Values, Others) :-
    (   Pairs = [Next-Value|Rest],
        Next == Key
    ->  Values = [Value|More],
        run(Rest, Key, More, Others)
    ;   Values = [],
        Others = Pairs
    ).

%! transpose_pairs(+Pairs, -Transposed)
%  Transposed is Pairs with keys and values swapped, in the order of the new keys.
transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Swapped, Values, Keys),
    keysort(Swapped, Transposed).

%! map_list_to_pairs(:Goal, +List, -Pairs)
%  Pairs has each element of List under the key that Goal gives for it.
map_list_to_pairs(Goal, List, Pairs) :-
    maplist(Goal, List, Keys),
    pairs_keys_values(Pairs, Keys, List).
