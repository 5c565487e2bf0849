import type { Release } from "./install.js";

/** The version that truegraph is tested with. The hashes are those of all its wheels on PyPI. */
export const TY: Release = {
  name: "ty",
  version: "1.5.0",
  hashes: [
    "41866df1a80a15c98896193169f4b9464a785f76331002276143825da870debf", // linux_armv6l
    "8108868f6654f3cd495f022d171397995d3490a22ae200e57c569c0778907402", // macosx_10_12_x86_64
    "ad9f3530a051f37eae87a95abb52fb41d0ebc664c8dfed5e2b151da626423168", // macosx_11_0_arm64
    "6e73da1399c70f802c717f1bc2983e5dc86118f80dc63653788a450c166d45b7", // manylinux_2_17_aarch64
    "ae9f730282606f5685072dfb0ebf0a4f43ae24805c1a978d369ed70ec0de3a55", // manylinux_2_17_armv7l
    "ad6e1db46f5ced75676a54796d998ac1a332273a8cd97ed6bb6fa3271a7cf2c9", // manylinux_2_17_i686
    "d6e1cb1638b251f669336d674e09a40f59926c072c255264cd9f6b281a392ebb", // manylinux_2_17_ppc64le
    "91a475873b1db73774658b3d8af6c5ccc16162012d8470f6af70130a27fdd3d6", // manylinux_2_17_s390x
    "af44fb4ec1a86f03c1689e45428886a9c1758307ef39af094f143d067534543a", // manylinux_2_17_x86_64
    "974e899d6e80186ddfa19aca388f9483aa25dd23b3d114d2634c2f98d5b8b6f6", // manylinux_2_31_riscv64
    "863714d5126a10890132c4c82d6056e8e87c0971ec89723897bd8ff7bd42a2f7", // musllinux_1_2_aarch64
    "e4b5677666412f3c5b87be967dac91bbd8dfdbe6321738b9d215b8681d556165", // musllinux_1_2_armv7l
    "bdbcaa0cf94158e064d1b85769edda6181f1e8eca250765f9034f2f0a71011b7", // musllinux_1_2_i686
    "514308f4282bc631150e398b6ee985b2db706f15d61babc44d6d6fd88f4b01c0", // musllinux_1_2_x86_64
    "49084437b4a0c782b30ea1b4e31083f23d7719ef9ca078720e8e004bfc444286", // win32
    "17498058539ef9ba5fc90259ac0e5837f31e98812ffb7c380316aa59ccdab72a", // win_amd64
    "f0d81d10f852c4c4436846d66de67469e1694713dc815d3219bdda69bc226c58", // win_arm64
  ],
};
