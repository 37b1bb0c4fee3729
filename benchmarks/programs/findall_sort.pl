% Collect records, sort them three ways and total them: copying and comparing terms.

rounds(8).
size(40000).

work(Size, summary(Distinct, Smallest, Checksum)) :-
    findall(Key-item(Number, Colour), item(Size, Number, Key, Colour), Pairs),
    keysort(Pairs, ByKey),
    checksum(ByKey, 0, Checksum),
    findall(tag(Colour, Key), member(Key-item(_, Colour), ByKey), Tags),
    msort(Tags, [Smallest|_]),
    sort(Tags, Unique),
    length(Unique, Distinct).

item(Size, Number, Key, Colour) :-
    between(1, Size, Number),
    Key is (Number * Number * 31 + Number * 7919) mod 10007,
    Shade is Number mod 4,
    colour(Shade, Colour).

colour(0, red).
colour(1, green).
colour(2, blue).
colour(3, amber).

% The sum depends on the order, so a sort that is not stable gives another answer.
checksum([], Sum, Sum).
checksum([_-item(Number, _)|Pairs], Before, Sum) :-
    After is (Before * 33 + Number) mod 1000003,
    checksum(Pairs, After, Sum).
