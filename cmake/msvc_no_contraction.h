/* Put ahead of every source file under MSVC, which may otherwise fuse a * b + c. */
#ifdef _MSC_VER
#pragma fp_contract(off)
#endif
