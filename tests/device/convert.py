# /// script
# requires-python = ">=3.14"
# dependencies = ["gguf==0.19.0", "huggingface-hub==2.9.0", "safetensors==0.8.0"]
# ///
"""Makes a test model from its publisher's weights: `uv run tests/device/convert.py KIND OUT.gguf`.

llama.cpp's own converter needs PyTorch and is in none of its packages, so this does the same work
for the three models that the tests use. KIND is chat, embedding, vision or projector.
"""

import json
import sys
from pathlib import Path

import gguf
import numpy
import safetensors
from gguf import MODEL_ARCH, TokenType
from gguf import GGMLQuantizationType as Kind
from huggingface_hub import hf_hub_download

GRANITE = "ibm-granite/granite-4.0-350m"
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SMOLVLM = "HuggingFaceTB/SmolVLM-256M-Instruct"


def fetch(repo, name):
    return Path(hf_hub_download(repo, name)).read_bytes()


def settings(repo, name="config.json"):
    return json.loads(fetch(repo, name))


def weights(repo):
    for name, tensor in safetensors.deserialize(fetch(repo, "model.safetensors")):
        if tensor["dtype"] == "BF16":  # NumPy lacks this type, which is a float32's upper half.
            halves = numpy.frombuffer(tensor["data"], numpy.uint16)
            values = (halves.astype(numpy.uint32) << 16).view(numpy.float32)
        elif tensor["dtype"] == "F32":
            values = numpy.frombuffer(tensor["data"], numpy.float32)
        else:
            continue  # A list of positions, which llama.cpp works out by itself.
        yield name, values.reshape(tensor["shape"])


def add_tensors(writer, architecture, layers, tensors):
    names = gguf.get_tensor_name_map(architecture, layers)
    for name, values in tensors:
        ours = names.get_name(name, try_suffixes=[".weight", ".bias"])
        is_large = values.ndim == 2 and "position" not in name and "token_type" not in name
        kind = Kind.Q8_0 if is_large else Kind.F32
        writer.add_tensor(ours, gguf.quantize(values.copy(), kind), raw_dtype=kind)


def add_decoder(writer, config, architecture, tensors):
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])

    def in_rotary_order(name, values):
        """Rotary embeddings pair a head's two halves here, but neighbouring rows in llama.cpp."""
        if count := heads.get(name.split(".")[-2]):
            halves = values.reshape(count, 2, -1, values.shape[1])
            return name, halves.swapaxes(1, 2).reshape(values.shape)
        return name, values

    ordered = (in_rotary_order(*tensor) for tensor in tensors)
    add_tensors(writer, architecture, config["num_hidden_layers"], ordered)


def add_byte_pairs(writer, repo, splitter):
    tokenizer, marks = settings(repo, "tokenizer.json"), settings(repo, "tokenizer_config.json")
    ids, kinds = dict(tokenizer["model"]["vocab"]), {}
    for token in tokenizer["added_tokens"]:
        ids[token["content"]] = token["id"]
        kinds[token["content"]] = TokenType.CONTROL if token["special"] else TokenType.USER_DEFINED
    tokens = sorted(ids, key=ids.get)
    merges = tokenizer["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre(splitter)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, TokenType.NORMAL) for token in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in merges])
    writer.add_bos_token_id(ids[marks["bos_token"]])
    writer.add_eos_token_id(ids[marks["eos_token"]])
    writer.add_add_bos_token(False)
    writer.add_chat_template(
        marks.get("chat_template") or fetch(repo, "chat_template.jinja").decode()
    )


def chat(writer):
    def with_usual_names():
        for name, values in weights(GRANITE):
            layer, _, part = name.partition("shared_mlp.")
            if part == "input_linear.weight":  # Two matrices, stored one above the other.
                gate, up = numpy.split(values, 2)
                yield f"{layer}mlp.gate_proj.weight", gate
                yield f"{layer}mlp.up_proj.weight", up
            else:
                yield f"{layer}mlp.down_proj.weight" if part else name, values

    config = settings(GRANITE)
    writer.add_attention_scale(config["attention_multiplier"])
    writer.add_embedding_scale(config["embedding_multiplier"])
    writer.add_residual_scale(config["residual_multiplier"])
    writer.add_logit_scale(config["logits_scaling"])
    add_byte_pairs(writer, GRANITE, "dbrx")
    add_decoder(writer, config, MODEL_ARCH.GRANITE, with_usual_names())


def embedding(writer):
    config, ids = settings(MINILM), settings(MINILM, "tokenizer.json")["model"]["vocab"]
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_layer_norm_eps(config["layer_norm_eps"])
    writer.add_causal_attention(False)
    writer.add_pooling_type(gguf.PoolingType.MEAN)

    def is_mark(token):
        return len(token) > 2 and token[0] + token[-1] == "[]"

    def respelled(token):
        """BERT marks the pieces that continue a word, and llama.cpp those that start one."""
        if token.startswith("##"):
            return token[2:]
        return token if is_mark(token) else f"\u2581{token}"

    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("bert")
    writer.add_token_list([respelled(token) for token in tokens])
    writer.add_token_types([TokenType.CONTROL if is_mark(t) else TokenType.NORMAL for t in tokens])
    writer.add_token_type_count(config["type_vocab_size"])
    used = (tensor for tensor in weights(MINILM) if "pooler" not in tensor[0])
    add_tensors(writer, MODEL_ARCH.BERT, config["num_hidden_layers"], used)


def is_for_images(name):
    return name.startswith(("model.vision_model", "model.connector"))


def vision(writer):
    tensors = (
        (name.replace("text_model.", ""), values)
        for name, values in weights(SMOLVLM)
        if not is_for_images(name)
    )
    add_byte_pairs(writer, SMOLVLM, "smollm")
    add_decoder(writer, settings(SMOLVLM)["text_config"], MODEL_ARCH.LLAMA, tensors)


def projector(writer):
    config, images = settings(SMOLVLM), settings(SMOLVLM, "preprocessor_config.json")
    eye = config["vision_config"]
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(eye["image_size"])
    writer.add_vision_patch_size(eye["patch_size"])
    writer.add_vision_embedding_length(eye["hidden_size"])
    writer.add_vision_feed_forward_length(eye["intermediate_size"])
    writer.add_vision_block_count(eye["num_hidden_layers"])
    writer.add_vision_head_count(eye["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(eye["layer_norm_eps"])
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean(images["image_mean"])
    writer.add_vision_image_std(images["image_std"])
    writer.add_vision_preproc_image_size(images["size"]["longest_edge"])
    tensors = (tensor for tensor in weights(SMOLVLM) if is_for_images(tensor[0]))
    add_tensors(writer, MODEL_ARCH.MMPROJ, eye["num_hidden_layers"], tensors)


KINDS = {
    "chat": ("granite", chat),
    "embedding": ("bert", embedding),
    "vision": ("llama", vision),
    "projector": ("clip", projector),
}


def main(kind, out):
    architecture, fill = KINDS[kind]
    draft = Path(out).with_suffix(".part")
    writer = gguf.GGUFWriter(draft, architecture)
    fill(writer)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.replace(out)


if __name__ == "__main__":
    main(*sys.argv[1:])
