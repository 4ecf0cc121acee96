/* Wrong: this is the rule for normal play. */
#include <stdio.h>

int main(void) {
    int rows, apples;
    while (scanf("%d", &rows) == 1) {
        int nim_sum = 0;
        while (rows-- > 0 && scanf("%d", &apples) == 1) {
            nim_sum ^= apples;
        }
        puts(nim_sum != 0 ? "Yes" : "No");
    }
    return 0;
}
