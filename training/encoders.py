"""What pretrained models make of a word by itself."""

from pathlib import Path

import torch
from processor import QUICKEST_FLOAT
from transformers import AutoModel, AutoTokenizer

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = "sentence-transformers/all-mpnet-base-v2"
BERT = "google-bert/bert-base-chinese"
MOST_PIECES = 16
BATCH = 256


@torch.no_grad()
def encode(name: str, layers: int, texts: list[str]) -> torch.Tensor:
    """The mean state of each text after so many layers."""
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name, num_hidden_layers=layers)
    ids = tokenizer(texts, truncation=True, max_length=MOST_PIECES)["input_ids"]
    model.eval().to(QUICKEST_FLOAT)
    vectors = torch.zeros(len(texts), model.config.hidden_size)
    for length in sorted(set(map(len, ids))):
        for chosen in torch.tensor([at for at, own in enumerate(ids) if len(own) == length]).split(BATCH):
            vectors[chosen] = model(torch.tensor([ids[at] for at in chosen])).last_hidden_state.float().mean(1)
    return vectors


def encode_once(name: str, layers: int, texts: list[str], work: Path) -> torch.Tensor:
    """The same, but what an earlier run encoded is taken from its checkpoint."""
    checkpoint = work / f"{Path(name).name}.pt"
    earlier = torch.load(checkpoint) if checkpoint.exists() else {"texts": [], "vectors": torch.zeros(0).half()}
    known, vectors = earlier["texts"], earlier["vectors"]
    if new := sorted(set(texts) - set(known)):
        known, vectors = known + new, torch.cat([vectors, encode(name, layers, new).half()])
        torch.save({"texts": known, "vectors": vectors}, checkpoint)
    places = {text: at for at, text in enumerate(known)}
    return vectors[torch.tensor([places[text] for text in texts])].float()
