"""The reader that Shuyu ships: a small network of convolutions and attention."""

import torch
from heads import RULED_OUT, Heads, Said
from lesson import STATE_SIZE
from passages import TRAIT_VALUES

HEAD_SIZE = 64
# Each pair of neighbouring pieces has an embedding, which it may share. Looking one up costs no arithmetic.
PAIRS = 49_157
PAIR_SIZE = 64
PAIR_FACTOR = 7_919
# What a head takes off its score for each piece to the left, each to the right, and each sentence away. The heads look
# close by, back, ahead and everywhere, and any more look over the sentence.
SLOPES = [(0.25, 0.25, 0.0), (0.02, 0.3, 0.7), (0.3, 0.02, 0.7), (0.0, 0.0, 0.0), (0.01, 0.01, 1.5)]


class Attention(torch.nn.Module):
    """Lets each piece hear the rest of the passage."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.heads = width // HEAD_SIZE
        self.queries, self.attended = torch.nn.Linear(width, 3 * width), torch.nn.Linear(width, width)

    def forward(self, states: torch.Tensor, bias: torch.Tensor) -> torch.Tensor:
        """`bias` is added to the scores."""
        heads = self.queries(states).reshape(states.shape[0], -1, 3 * self.heads, HEAD_SIZE).transpose(1, 2)
        query, key, value = heads.split(self.heads, dim=1)
        weights = ((query * HEAD_SIZE**-0.5) @ key.transpose(2, 3) + bias).softmax(-1)
        heard: torch.Tensor = self.attended((weights @ value).transpose(1, 2).flatten(2))
        return heard


class Layer(torch.nn.Module):
    """A convolution for the words around a piece, perhaps attention, and a feed-forward step."""

    def __init__(self, width: int, *, attends: bool) -> None:
        super().__init__()
        self.width, self.norms = width, torch.nn.ModuleList(torch.nn.LayerNorm(width) for _ in range(1 + attends))
        self.neighbours = torch.nn.Parameter(0.2 * torch.randn(width, 1, 1, 5))
        self.attention = Attention(width) if attends else None
        self.wider, self.narrower = torch.nn.Linear(width, 3 * width), torch.nn.Linear(3 * width, width)

    def forward(self, states: torch.Tensor, bias: torch.Tensor, is_piece: torch.Tensor) -> torch.Tensor:
        """The next states. The convolution sees padding as it sees the end of a passage."""
        normal = self.norms[0](states).to(bias.dtype) * is_piece
        by_channel = normal[:, None].permute(0, 3, 1, 2)
        near = torch.nn.functional.conv2d(by_channel, self.neighbours, padding=(0, 2), groups=self.width)
        near = near.permute(0, 2, 3, 1)[:, 0]
        if self.attention:
            states = states + (near + self.attention(normal + near, bias))
            inputs = self.norms[1](states)
        else:
            inputs = normal + near
        following: torch.Tensor = states + self.narrower(self.wider(inputs).relu())
        return following


class Network(torch.nn.Module):
    """Its pieces' embeddings are the main axes of BERT's. They stay fixed, so rare characters keep their sense."""

    embeddings: torch.Tensor
    slopes: torch.Tensor

    def __init__(self, embeddings: torch.Tensor, traits: int, width: int, layers: int) -> None:
        super().__init__()
        self.register_buffer("embeddings", embeddings)
        slopes = [SLOPES[min(head, len(SLOPES) - 1)] for head in range(width // HEAD_SIZE)]
        self.register_buffer("slopes", torch.tensor(slopes).T[:, :, None, None].contiguous())
        self.pairs = torch.nn.Parameter(torch.zeros(PAIRS, PAIR_SIZE))
        self.embedded = torch.nn.Linear(embeddings.shape[1] + PAIR_SIZE, width)
        self.traits = torch.nn.Parameter(0.15 * torch.randn(traits * TRAIT_VALUES, width))
        # Attention costs more than the rest of a layer, so only every other has it, counting back from the last.
        attending = range(layers - 1, 0, -2)
        self.layers = torch.nn.ModuleList(Layer(width, attends=at in attending) for at in range(layers))
        self.norm = torch.nn.LayerNorm(width)
        self.heads = Heads(width)
        self.guess = torch.nn.Linear(width, STATE_SIZE)

    def bias(self, sentences: torch.Tensor, is_padding: torch.Tensor) -> torch.Tensor:
        """By passage, head, piece and the piece that it attends to."""
        ahead = self.heads.ahead(sentences.shape[1])
        left, right, sentence = self.slopes[0], self.slopes[1], self.slopes[2]
        apart = (sentences[:, None, None, :] - sentences[:, None, :, None]).float().abs()
        by_place = left * (-ahead).relu() + right * ahead.relu()
        return RULED_OUT * is_padding[:, None, None, :] - by_place - sentence * apart

    def forward(self, ids: torch.Tensor, traits: torch.Tensor, sentences: torch.Tensor) -> tuple[Said, torch.Tensor]:
        """What it says of each piece, and its guess at the teacher's state. Id 0 is padding."""
        is_padding, before = (ids == 0).float(), torch.cat([ids[:, :1], ids[:, :-1]], 1)
        pairs = torch.nn.functional.embedding(torch.fmod(before * PAIR_FACTOR + ids, PAIRS), self.pairs)
        pairs = torch.nn.functional.dropout1d(pairs, 0.2, self.training)
        embedded = self.embedded(torch.cat([self.embeddings[ids], pairs], 2))
        states = embedded + torch.nn.functional.embedding(traits, self.traits).sum(2)
        bias, is_piece = self.bias(sentences, is_padding).to(embedded.dtype), (1 - is_padding).to(embedded.dtype)
        for layer in self.layers:
            states = layer(states, bias, is_piece[:, :, None])
        states = self.norm(states)
        return self.heads(states, is_padding), self.guess(states)
