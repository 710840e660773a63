"""Which narrow numbers this processor multiplies by itself. PyTorch imitates the others, at a sixtieth of the speed."""

import torch

CAPABILITIES = torch.cpu.get_capabilities()
HAS_BYTES = bool(CAPABILITIES.get("avx512_vnni"))
HAS_BFLOAT16 = bool(CAPABILITIES.get("avx512_bf16"))
QUICKEST_FLOAT = torch.bfloat16 if HAS_BFLOAT16 else torch.float32
