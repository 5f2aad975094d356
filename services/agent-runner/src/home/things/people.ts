/** Everyone is invented, and every address is in a domain that is reserved for examples. */
export const people = {
  marit: "Marit Ashgrove <marit@ashgrove.example>",
  supervisor: "Idris Penhale <i.penhale@university.example>",
  secretary: "Tomas Brandvold <tomas@fernhill.example>",
  holloway: "June Holloway <june.holloway@post.example>",
  okafor: "Chidi Okafor <chidi.okafor@post.example>",
  accountant: "Priya Nandakumar <priya@ledgerline.example>",
  landlord: "Gwen Tallis <gwen@tallislets.example>",
  sister: "Liv Ashgrove <liv@post.example>",
  nursery: "Larkfield Nursery <orders@larkfield.example>",
  newsletter: "Seed Swap Weekly <news@seedswap.example>",
};
