/* Wrong: at the end of the file scanf returns EOF, which is true. */
#include <stdio.h>

int main(void) {
    int rows, apples;
    while (scanf("%d", &rows)) {
        int nim_sum = 0, big = 0;
        while (rows-- > 0 && scanf("%d", &apples) == 1) {
            nim_sum ^= apples;
            big |= apples > 1;
        }
        puts((nim_sum != 0) == big ? "Yes" : "No");
    }
    return 0;
}
