/* Wrong: the judge wants Yes and No. */
#include <stdio.h>

int main(void) {
    int rows, apples;
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0, big = 0;
        while (rows-- > 0 && scanf("%d", &apples) == 1) {
            nim_sum ^= apples;
            big |= apples > 1;
        }
        puts((nim_sum != 0) == big ? "YES" : "NO");
    }
    return 0;
}
