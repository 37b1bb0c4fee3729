% The six men are as relatives.pl says. Run with: hornbook test relatives

:- begin_tests(relatives).

test(five_fatherhoods, set(Father-Child == [andrey-alexey, leo-andrey, leo-peter,
                                            peter-dmitry, peter-michael])) :-
    father(Father, Child).

test(six_men, set(Man == [alexey, andrey, dmitry, leo, michael, peter])) :-
    male(Man).

:- end_tests(relatives).
