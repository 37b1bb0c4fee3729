% Making records as text, taking them apart and respelling them: atoms and strings.

rounds(6).
size(6000).

work(Size, Count-Checksum) :-
    findall(Key, ( between(1, Size, Number), record(Number, Line), key(Line, Key) ), Keys),
    sort(Keys, Distinct),
    length(Distinct, Count),
    foldl(add_codes, Distinct, 0, Checksum).

record(Number, Line) :-
    Place is Number mod 4,
    nth0(Place, [amber, birch, cedar, elder], Stem),
    atom_concat(Stem, Number, Name),
    Price is Number * 37 mod 1000,
    format(string(Line), "~w, ~a street , ~d", [Name, Stem, Price]).

key(Line, Key) :-
    split_string(Line, ",", " ", [Name, Street, Figures]),
    number_string(Price, Figures),
    string_upper(Street, Loud),
    sub_string(Loud, 0, 3, _, Short),
    string_chars(Name, Letters),
    reverse(Letters, Backwards),
    atom_chars(Mirror, Backwards),
    aggregate_all(count, sub_atom(Mirror, _, _, _, e), Vowels),
    string_length(Street, Length),
    string_concat(Short, "/", Prefix),
    atomic_list_concat([Prefix, Mirror, Price, Vowels, Length], '_', Joined),
    atomic_list_concat([_|Parts], '_', Joined),
    atomic_list_concat(Parts, Plain),
    upcase_atom(Plain, Key).

add_codes(Atom, Before, After) :-
    atom_codes(Atom, Codes),
    sum_list(Codes, Sum),
    After is (Before * 33 + Sum) mod 1000003.
