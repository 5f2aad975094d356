import { bool, float32, gguf, int32, list, string, type Tensor, tokenTypes, uint32 } from "./gguf.ts";

/** The names that `transformers` gives a Llama's tensors, and llama.cpp's. */
const tensorNames = {
  embed_tokens: "token_embd",
  norm: "output_norm",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  q_proj: "attn_q",
  k_proj: "attn_k",
  v_proj: "attn_v",
  o_proj: "attn_output",
  gate_proj: "ffn_gate",
  up_proj: "ffn_up",
  down_proj: "ffn_down",
  input_linear: "ffn_gate_and_up",
  output_linear: "ffn_down",
};

/**
 * Converts the files of a SmolLM2 model, or of a Granite, which is a Llama with four scales.
 * llama.cpp's own converter is not in its package, and needs PyTorch.
 */
export function llamaGguf(files: Record<string, Buffer>): Buffer[] {
  const json = (name: string) => JSON.parse(String(files[`${name}.json`]));
  const [config, tokenizer] = [json("config"), json("tokenizer")];
  const [kind, splitting] = config.model_type === "llama" ? ["llama", "smollm"] : ["granite", "dbrx"];
  const { vocab, merges } = tokenizer.model;
  const tokens = Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]);
  const types = new Map(
    tokenizer.added_tokens.map(({ content, special }) => [
      content,
      special ? tokenTypes.control : tokenTypes.added,
    ]),
  );
  const metadata = {
    "general.architecture": string(kind),
    [`${kind}.context_length`]: uint32(config.max_position_embeddings),
    [`${kind}.embedding_length`]: uint32(config.hidden_size),
    [`${kind}.feed_forward_length`]: uint32(config.intermediate_size),
    [`${kind}.block_count`]: uint32(config.num_hidden_layers),
    [`${kind}.attention.head_count`]: uint32(config.num_attention_heads),
    [`${kind}.attention.head_count_kv`]: uint32(config.num_key_value_heads),
    [`${kind}.attention.layer_norm_rms_epsilon`]: float32(config.rms_norm_eps),
    [`${kind}.rope.freq_base`]: float32(config.rope_theta),
    ...(kind === "granite" && {
      "granite.embedding_scale": float32(config.embedding_multiplier),
      "granite.residual_scale": float32(config.residual_multiplier),
      "granite.attention.scale": float32(config.attention_multiplier),
      "granite.logit_scale": float32(config.logits_scaling),
    }),
    "tokenizer.ggml.model": string("gpt2"),
    "tokenizer.ggml.pre": string(splitting),
    "tokenizer.ggml.tokens": list(tokens.map(string)),
    "tokenizer.ggml.token_type": list(tokens.map((token) => int32(types.get(token) ?? tokenTypes.normal))),
    "tokenizer.ggml.merges": list(merges.map((pair) => string([pair].flat().join(" ")))),
    "tokenizer.ggml.bos_token_id": uint32(config.bos_token_id),
    "tokenizer.ggml.eos_token_id": uint32(config.eos_token_id),
    "tokenizer.ggml.add_bos_token": bool(false),
    "tokenizer.chat_template": string(
      String(files["chat_template.jinja"] ?? json("tokenizer_config").chat_template),
    ),
  };
  const headSize = config.hidden_size / config.num_attention_heads;
  const tensors = readSafetensors(files["model.safetensors"])
    .flatMap(apart)
    .map((tensor) => (/attn_[qk]$/.test(tensor.name) ? interleaved(tensor, headSize) : tensor));
  return gguf(metadata, tensors);
}

function readSafetensors(file: Buffer): Tensor[] {
  const start = 8 + Number(file.readBigUInt64LE());
  const { __metadata__, ...entries } = JSON.parse(file.toString("utf8", 8, start));
  return Object.entries(entries).map(([name, { shape, data_offsets: offsets }]) => {
    const [, layer, kind] = /^model(?:\.layers\.(\d+))?.*\.(\w+)\.weight$/.exec(name);
    const halves = new Uint16Array(
      file.buffer,
      file.byteOffset + start + offsets[0],
      (offsets[1] - offsets[0]) / 2,
    );
    // A bfloat16 is the upper half of a float32.
    const bits = new Uint32Array(halves.length);
    for (let index = 0; index < bits.length; index++) bits[index] = halves[index] << 16;
    const values = new Float32Array(bits.buffer);
    return { name: `${layer ? `blk.${layer}.` : ""}${tensorNames[kind]}`, shape: shape.toReversed(), values };
  });
}

/** Granite keeps two matrices in one tensor. */
function apart({ name, shape, values }: Tensor): Tensor[] {
  if (!name.endsWith("gate_and_up")) return [{ name, shape, values }];
  const half = values.length / 2;
  return ["gate", "up"].map((part, index) => ({
    name: name.replace("gate_and_up", part),
    shape: [shape[0], shape[1] / 2],
    values: values.slice(index * half, (index + 1) * half),
  }));
}

/** To encode a position, `transformers` pairs the two halves of a head, and llama.cpp neighbouring rows. */
function interleaved(tensor: Tensor, headSize: number): Tensor {
  const [width, rows] = tensor.shape;
  const values = new Float32Array(tensor.values.length);
  for (let row = 0; row < rows; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead % 2) * (headSize / 2) + Math.floor(inHead / 2);
    values.set(tensor.values.subarray(from * width, (from + 1) * width), row * width);
  }
  return { ...tensor, values };
}
