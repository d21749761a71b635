# What a job's keys are when the scenario leaves them out. A longer name, such as objective_examples, is for a special case.
objective: {value: pretrain, source: podplan, as_of: 2026-12-25}
objective_examples: {value: sft, source: the job is given in examples, as_of: 2026-12-25}
method: {value: full, source: podplan, as_of: 2026-12-25}
lora_rank: {value: 16, source: a common choice; adapters on every linear layer, as_of: 2026-12-25, estimated: true}
precision: {value: bf16, source: most published runs, as_of: 2026-12-25}
framework: {value: fsdp, source: AWS's HyperPod samples, as_of: 2026-12-25}
framework_pipelined: {value: megatron, source: published runs with pipelines or over 200B parameters, as_of: 2026-12-25}
stack: {value: tuned, source: torchtitan with torch.compile and NeMo's recipes, as_of: 2026-12-25}
stack_eager: {value: untuned, source: this framework runs eager PyTorch as it comes, as_of: 2026-12-25}
kernels: {value: flash2, source: PyTorch's built-in attention, as_of: 2026-12-25}
kernels_megatron: {value: flash3, source: Transformer Engine's attention, as_of: 2026-12-25}
optimizer: {value: adamw, source: most published runs, as_of: 2026-12-25}
fused_loss: {value: false, source: this stack holds the logits unless told otherwise, as_of: 2026-12-25}
fused_loss_flash3: {value: true, source: tuned stacks with these kernels such as NeMo AutoModel, as_of: 2026-12-25}
lora_targets: {value: all, source: podplan, as_of: 2026-12-25}
frozen_precision: {value: bf16, source: podplan, as_of: 2026-12-25}
activation_offload: {value: false, source: podplan, as_of: 2026-12-25}
routing: {value: real, source: only benchmarks force experts into balance, as_of: 2026-12-25}
sequence_length: {value: 8192, source: Llama 3 pre-training, as_of: 2026-12-25}
sequence_length_tuning: {value: 4096, source: NVIDIA's fine-tuning benchmarks, as_of: 2026-12-25}
sequence_length_grpo: {value: 4096, source: NeMo RL's benchmarks, as_of: 2026-12-25}
prompt_tokens: {value: 128, source: the mathematics prompts of NeMo RL's benchmarks, as_of: 2026-12-25, estimated: true}
batch_tokens: {value: 4194304, source: 4M tokens a step as in Llama 2, as_of: 2026-12-25}
batch_tokens_very_large: {value: 16777216, source: 16M tokens a step as in Llama 3.1 405B, as_of: 2026-12-25}
batch_sequences_tuning: {value: 128, source: NVIDIA's fine-tuning benchmarks on 32 GPUs, as_of: 2026-12-25}
measured_layout: {value: best, source: the measurement is taken to have used the layout predicted fastest, as_of: 2026-12-25}
epochs: {value: 1, source: podplan, as_of: 2026-12-25}
packing: {value: true, source: NVIDIA's fine-tuning benchmarks, as_of: 2026-12-25}
