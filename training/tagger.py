"""The network in PyTorch: a pretrained encoder, with heads for labels and for word marks."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer

from briefc.wording.fault import LABELS
from briefc.wording.network import WINDOW, Marks
from briefc.wording.pieces import PIECES_PER_WORD, SHAPES, Encoding, Vocabulary, encode
from briefc.wording.words import Word

MARKS = Marks._fields


class Prediction(NamedTuple):
    """Logits: one for each label, and one for each mark on each word."""

    labels: Tensor
    marks: Tensor


class Heads(nn.Module):
    """Reads the labels and the marks from one layer's states."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.marks = nn.Linear(width, len(MARKS))
        self.labels = nn.Linear(2 * width, len(LABELS))
        nn.init.constant_(self.marks.bias, -4.0)
        nn.init.constant_(self.labels.bias, -2.0)

    def forward(self, states: Tensor, mask: Tensor, firsts: Tensor) -> Prediction:
        mean = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        peak = states.masked_fill(~mask[..., None], -1e4).amax(1)
        marks = self.marks(states).gather(1, firsts[..., None].expand(-1, -1, len(MARKS)))
        return Prediction(self.labels(torch.cat([mean, peak], 1)), marks)


class Tagger(nn.Module):
    def __init__(self, base: str, dropout: float = 0.1, exits: Sequence[int] = ()) -> None:
        """`exits` are the layers, counted from 1, that get heads besides the last."""
        super().__init__()
        self.base = base
        # On a CPU, plain attention without dropout trains fastest.
        self.encoder = AutoModel.from_pretrained(
            base,
            add_pooling_layer=False,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0,
            attn_implementation="eager",
        )
        # Frozen, so that a word seen in training stays near its synonyms that were not.
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, width), freeze=False)
        self.exits = tuple(exits)
        depths = (*exits, self.encoder.config.num_hidden_layers)
        self.heads = nn.ModuleDict({str(depth): Heads(width) for depth in depths})
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        self._ends = self._tokenizer.cls_token_id, self._tokenizer.sep_token_id
        ids = self._tokenizer.get_vocab()
        self.entries = sorted(ids, key=ids.get)
        self._split = Vocabulary(self.entries).pieces if "[CLS]" in ids else self._foreign_pieces
        self._tokenize = cache(lambda text: self._tokenizer.encode(text, add_special_tokens=False))

    def freeze(self, layers: int) -> None:
        """Keep the lowest layers as they are, which spares the backward pass through them."""
        for part in (self.shapes, self.encoder.embeddings, *self.encoder.encoder.layer[:layers]):
            part.requires_grad_(False)

    def _foreign_pieces(self, word: Word) -> list[int]:
        """A teacher with another vocabulary brings its own tokenizer."""
        pieces = self._tokenize(word.text if word.glued else f" {word.text}")
        return pieces[:PIECES_PER_WORD] or [self._tokenizer.unk_token_id]

    def encode(self, words: Sequence[Word]) -> Encoding:
        while len((encoding := encode(words, self._split, self._ends)).pieces) > WINDOW + 2:
            words = words[:-1]
        return encoding

    def forward(self, batch: Sequence[Encoding]) -> list[Prediction]:
        """Label logits [rows, labels] and mark logits [rows, words, marks], for each of `heads`."""
        pieces, shapes, firsts = (
            pad_sequence([torch.tensor(part) for part in parts], batch_first=True)
            for parts in zip(*batch, strict=True)
        )
        lengths = torch.tensor([len(encoding.pieces) for encoding in batch])
        mask = torch.arange(pieces.shape[1]) < lengths[:, None]
        embedded = self.encoder.get_input_embeddings()(pieces) + self.shapes(shapes)
        with torch.autocast("cpu", torch.bfloat16):
            states = self.encoder(
                inputs_embeds=embedded, attention_mask=mask.long(), output_hidden_states=True
            ).hidden_states
        return [heads(states[int(at)].float(), mask, firsts) for at, heads in self.heads.items()]

    @torch.no_grad()
    def predict(self, sentences: Sequence[Sequence[Word]]) -> list[Prediction]:
        self.eval()
        encodings = [self.encode(words) for words in sentences]
        order = sorted(range(len(encodings)), key=lambda i: len(encodings[i].pieces))
        found = {}
        for batch in batches(order, encodings, 2048):
            labels, marks = self([encodings[i] for i in batch])[-1]
            for at, i in enumerate(batch):
                words = len(encodings[i].firsts)
                found[i] = Prediction(labels[at].clone(), marks[at, :words].clone())
        return [found[i] for i in range(len(encodings))]

    def save(self, path: Path) -> None:
        torch.save({"base": self.base, "exits": self.exits, "state": self.state_dict()}, path)

    @classmethod
    def load(cls, path: Path, dropout: float = 0.0) -> "Tagger":
        stored = torch.load(path)
        tagger = cls(stored["base"], dropout, stored["exits"])
        tagger.load_state_dict(stored["state"])
        return tagger


def batches(order: list[int], encodings: list[Encoding], pieces: int) -> Iterator[list[int]]:
    """Cut indices, which are sorted by length, into batches of about that many pieces."""
    batch: list[int] = []
    for i in order:
        batch.append(i)
        if len(batch) * len(encodings[i].pieces) >= pieces:
            yield batch
            batch = []
    if batch:
        yield batch
