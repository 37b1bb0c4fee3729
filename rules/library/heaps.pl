% Priority queues, as pairing heaps. The least priority in the standard order of terms comes first.
%
% A heap is heap(Tree, Size), and a tree is `nil` or t(Item, Priority, Subtrees).

:- module(heaps, [
    empty_heap/1, singleton_heap/3, add_to_heap/4, get_from_heap/4, delete_from_heap/4,
    min_of_heap/3, min_of_heap/5, heap_size/2, merge_heaps/3, list_to_heap/2, heap_to_list/2
]).

%! empty_heap(?Heap)
%  Heap is empty.
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Item)
%  Heap has only Item, with Priority.
singleton_heap(heap(t(Item, Priority, []), 1), Priority, Item).

%! heap_size(+Heap, -Size)
%  Heap has Size items.
heap_size(heap(_, Size), Size).

%! add_to_heap(+Heap, +Priority, ?Item, -Larger)
%  Larger is Heap with Item at Priority.
add_to_heap(Heap, Priority, Item, Larger) :-
    merge_heaps(Heap, heap(t(Item, Priority, []), 1), Larger).

%! merge_heaps(+Left, +Right, -Merged)
%  Merged has the items of Left and of Right.
merge_heaps(heap(Left, LeftSize), heap(Right, RightSize), heap(Tree, Size)) :-
    Size is LeftSize + RightSize,
    link(Left, Right, Tree).

link(nil, Tree, Tree).
link(t(Item, Priority, Subtrees), Other, Tree) :-
    (   Other = t(OtherItem, OtherPriority, Others)
    ->  (   Priority @< OtherPriority
        ->  Tree = t(Item, Priority, [Other|Subtrees])
        ;   Tree = t(OtherItem, OtherPriority, [t(Item, Priority, Subtrees)|Others])
        )
    ;   Tree = t(Item, Priority, Subtrees)
    ).

%! get_from_heap(+Heap, ?Priority, ?Item, -Rest)
%  Item comes first in Heap, with Priority, and Rest has the others.
get_from_heap(heap(t(Item, Priority, Subtrees), Size), Priority, Item, heap(Tree, Smaller)) :-
    Smaller is Size - 1,
    link_in_pairs(Subtrees, Tree).

link_in_pairs([], nil).
link_in_pairs([First|Trees], Tree) :-
    (   Trees = [Second|Rest]
    ->  link(First, Second, Pair),
        link_in_pairs(Rest, Others),
        link(Pair, Others, Tree)
    ;   Tree = First
    ).

%! delete_from_heap(+Heap, -Priority, +Item, -Rest)
%  Rest is Heap without Item, which had Priority.
delete_from_heap(Heap, Priority, Item, Rest) :-
    get_from_heap(Heap, Least, First, Others),
    (   Priority-Item = Least-First
    ->  Rest = Others
    ;   delete_from_heap(Others, Priority, Item, Without),
        add_to_heap(Without, Least, First, Rest)
    ).

%! min_of_heap(+Heap, ?Priority, ?Item)
%! min_of_heap(+Heap, ?Priority, ?Item, ?NextPriority, ?NextItem)
%  Item comes first in Heap, with Priority.
min_of_heap(heap(t(Item, Priority, _), _), Priority, Item).
min_of_heap(Heap, Priority, Item, NextPriority, NextItem) :-
    get_from_heap(Heap, Priority, Item, Rest),
    min_of_heap(Rest, NextPriority, NextItem).

%! list_to_heap(+Pairs, -Heap)
%  Heap has Pairs, each written Priority-Item.
list_to_heap(Pairs, Heap) :- must_be(list, Pairs), foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Item, Heap, Larger) :- add_to_heap(Heap, Priority, Item, Larger).

%! heap_to_list(+Heap, -Pairs)
%  Pairs has Priority-Item for each item of Heap, in order.
heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Item, Rest)
    ->  Pairs = [Priority-Item|Later],
        heap_to_list(Rest, Later)
    ;   Pairs = []
    ).
