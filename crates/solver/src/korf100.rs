//! The 100 random 15-puzzles of Richard Korf, "Depth-first iterative-deepening: an optimal
//! admissible tree search", Artificial Intelligence 27 (1985), with the figures published there.

use fifteen_puzzle::{Board, Goal, Problem, Size};

/// A board of a published set, with its paper's figures.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its number, from 1.
    pub number: usize,
    /// The board, with the goal that has the blank first.
    pub problem: Problem,
    /// The optimal length.
    pub length: usize,
    /// The nodes that the paper's IDA* generated: with Manhattan distance for Korf's 100, and with
    /// pattern databases for Korf and Felner's 50.
    pub nodes: u64,
}

impl Instance {
    pub(crate) fn new(number: usize, board: Board, length: usize, nodes: u64) -> Instance {
        let problem = Problem::new(board, &Goal::First).expect("published boards are solvable");
        Instance { number, problem, length, nodes }
    }
}

/// The hundred, in Korf's order.
pub fn instances() -> impl Iterator<Item = Instance> {
    FIGURES.iter().zip(1..).map(|(&(tiles, length, nodes), number)| {
        let tiles: Vec<u8> = (0..16).rev().map(|digit| (tiles >> (4 * digit) & 15) as u8).collect();
        let board = Board::new(Size::FIFTEEN, tiles).expect("each tile is listed once");
        Instance::new(number, board, length, nodes)
    })
}

/// The tiles in hexadecimal, first cell first; the optimal length; Korf's nodes.
const FIGURES: [(u64, usize, u64); 100] = [
    (0xedf7_bc95_6021_48a3, 57, 276_361_933),
    (0xd54a_9c8e_2371_0fb6, 55, 15_300_442),
    (0xe782_dba4_9c50_361f, 59, 565_994_203),
    (0x5ca7_fbe0_821d_3496, 56, 62_643_179),
    (0x47ed_a39c_b56f_1280, 56, 11_020_325),
    (0xe719_c36f_8b25_a04d, 52, 32_201_660),
    (0x2bf5_d467_c8a1_93e0, 52, 387_138_094),
    (0xcbf3_8042_6d95_e1a7, 50, 39_118_937),
    (0x3e9b_5482_dc67_a1f0, 46, 1_650_696),
    (0xdb89_0f7a_436e_5c21, 59, 198_758_703),
    (0x59de_637c_a840_f2b1, 57, 150_346_072),
    (0xe196_48c5_7230_abdf, 45, 546_344),
    (0x3652_a0fe_14dc_98b7, 46, 11_861_705),
    (0x7681_b5ea_349d_f20c, 59, 1_369_596_778),
    (0xdb4c_189f_65e2_73a0, 62, 543_598_067),
    (0x1325_a9f6_8edb_c470, 42, 17_984_051),
    (0xfe04_b16d_7589_32ac, 66, 607_399_560),
    (0x60ec_1f9a_b472_835d, 55, 23_711_067),
    (0x7b83_e06f_14d9_5c2a, 46, 1_280_495),
    (0x6cb3_d79f_2e8a_4150, 52, 17_954_870),
    (0xc8e6_b470_51af_3d92, 54, 257_064_810),
    (0xe391_f845_b7ad_02c6, 59, 750_745_755),
    (0xa93b_0d2e_5647_8f1c, 49, 15_971_319),
    (0x73ed_41a8_5c9b_2f60, 54, 42_693_209),
    (0xb427_10af_69e8_3d5c, 52, 100_734_844),
    (0x573c_fde8_0a96_142b, 58, 226_668_645),
    (0xe18f_2603_9cad_475b, 53, 306_123_421),
    (0xde6c_4510_93a2_fb87, 52, 5_934_442),
    (0x9802_f14e_3a75_bd6c, 54, 117_076_111),
    (0xcf26_1e48_5370_ad9b, 47, 2_196_593),
    (0xc8fd_1054_632b_97ea, 50, 2_351_811),
    (0xea94_d658_2c70_13bf, 59, 661_041_936),
    (0xe35f_b6d9_0a2c_4178, 60, 480_637_867),
    (0x6b78_d254_1a39_e0cf, 52, 20_671_552),
    (0x16ce_32f8_45d9_07ba, 55, 47_506_056),
    (0xc604_73f1_d98b_2e5a, 52, 59_802_602),
    (0x817c_b0a5_9f6d_e234, 58, 280_078_791),
    (0x7f82_d63c_b04a_951e, 53, 24_492_852),
    (0x904a_1ef3_c657_bd82, 49, 19_355_806),
    (0xb51e_4ca0_27d3_9f68, 54, 63_276_188),
    (0x8da9_b3f6_012e_c547, 54, 51_501_544),
    (0x4572_9ecd_036b_81fa, 42, 877_823),
    (0xbfed_19a4_362c_7580, 64, 41_124_767),
    (0xc906_835e_24b7_a1fd, 50, 95_733_125),
    (0x3e97_cf04_1856_ba2d, 51, 6_158_733),
    (0x8461_ec2f_da95_370b, 49, 22_119_320),
    (0x6a1e_f835_d027_49bc, 47, 1_411_294),
    (0x8b46_73a9_2cfd_015e, 49, 1_905_023),
    (0xa024_516c_bd97_f3e8, 59, 1_809_933_698),
    (0xc5db_2a09_7843_e6f1, 53, 63_036_422),
    (0xa284_f01e_bd36_975c, 56, 26_622_863),
    (0xa80c_3762_1e4b_fd95, 56, 377_141_881),
    (0xe9cd_f48a_0217_3b56, 64, 465_225_698),
    (0xcb08_a2df_5473_69e1, 56, 220_374_385),
    (0xd8e3_9107_f54a_c26b, 41, 927_212),
    (0x3f25_b647_c910_dea8, 55, 1_199_487_996),
    (0x5b69_4dc0_82fa_173e, 50, 8_841_527),
    (0x50f8_461e_ab39_7c2d, 51, 12_955_404),
    (0xfe67_a10b_c849_25d3, 57, 1_207_520_464),
    (0xbed1_23c4_f795_a680, 66, 3_337_690_331),
    (0x6d32_b95a_17ce_840f, 45, 7_096_850),
    (0x46c0_e29d_b83f_7a15, 57, 23_540_413),
    (0x8a9b_e17f_d40c_6253, 56, 995_472_712),
    (0x52e0_7863_bcdf_4a91, 51, 260_054_152),
    (0x7832_ac46_bd5f_019e, 47, 18_997_681),
    (0xb6ec_351f_80ad_9742, 61, 1_957_191_378),
    (0x7124_836b_af05_ecd9, 50, 252_783_878),
    (0x731d_ca52_806b_ef49, 51, 64_367_799),
    (0x605f_1e49_2d8a_bc73, 53, 109_562_359),
    (0xf13c_4065_28e9_da7b, 52, 151_042_571),
    (0x570b_c19a_f623_84de, 44, 8_885_972),
    (0xcfba_45e0_d712_9836, 56, 1_031_641_140),
    (0x6ea5_f871_3420_c9bd, 49, 3_222_276),
    (0xed4b_f869_0731_2ac5, 56, 1_897_728),
    (0xe40a_6513_92df_c78b, 48, 42_772_589),
    (0xfa83_0695_1edb_72c4, 57, 126_638_417),
    (0x0d24_ce69_f1a3_b587, 54, 18_918_269),
    (0x3ed6_4f89_5ca0_271b, 53, 10_907_150),
    (0x0197_bd53_ec42_86af, 42, 540_860),
    (0xb0f8_dc35_a146_e972, 57, 132_945_856),
    (0xd09c_b635_f81a_4e27, 53, 9_982_569),
    (0xea21_d98b_736c_f540, 62, 5_506_801_123),
    (0xc391_45a2_6bf0_e7d8, 49, 65_533_432),
    (0xf8a7_0ce1_5963_db42, 55, 106_074_303),
    (0x47da_1296_c8e5_30bf, 44, 2_725_456),
    (0x605a_bc92_1743_e8df, 45, 2_304_426),
    (0x95ba_d021_86ec_473f, 52, 64_926_494),
    (0xf2cb_ed95_1387_0a64, 65, 6_320_047_980),
    (0xb174_ad38_9e0f_652c, 54, 166_571_021),
    (0x5471_bcef_ad86_2093, 50, 7_171_137),
    (0x9752_efca_b361_8d04, 57, 602_886_858),
    (0x3279_0fc4_6b5e_8da1, 57, 1_101_072_541),
    (0xd9e6_c812_3407_5abf, 46, 1_599_909),
    (0x57b8_0e9d_ac3f_6142, 53, 1_337_340),
    (0x436d_7f90_a58b_2c1e, 50, 7_115_967),
    (0x17fe_2649_cbd3_085a, 49, 12_808_564),
    (0x9e57_8f12_a4d6_c0b3, 44, 1_002_927),
    (0x0b3c_5219_8aef_74d6, 54, 183_526_883),
    (0x7f40_a925_cbd6_13e8, 57, 83_477_694),
    (0xb408_6a5d_c7e3_129f, 54, 67_880_056),
];
