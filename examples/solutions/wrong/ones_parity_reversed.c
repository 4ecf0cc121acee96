/* Wrong: when every row is a single apple, it is an even number of rows that wins. */
#include <stdio.h>

int main(void) {
    int rows, apples;
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0, big = 0;
        while (rows-- > 0 && scanf("%d", &apples) == 1) {
            nim_sum ^= apples;
            big |= apples > 1;
        }
        puts((big ? nim_sum != 0 : nim_sum == 1) ? "Yes" : "No");
    }
    return 0;
}
