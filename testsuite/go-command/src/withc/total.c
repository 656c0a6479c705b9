/* The C half of the cgo test.  */

int square(int n);

int total(int *values, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += square(values[i]);
    return sum;
}
