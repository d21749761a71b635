# What other tools call the things that a scenario says.
# Key names are in lower case, with _ for - and dots between levels. A flag, a key=value override and a key are alike.
# The first entry whose signs fit reads a file or a command. One without signs is only included by others.
# Names and defaults follow each tool's documentation and example configurations, as of 2026-12.
#
# An entry looks like this. The names on the left of keys and defaults are the constants of configs.Fact.
#
#   my-trainer:
#     title: My trainer
#     signs: ['(program)=(.* )?my_train\.py', 'run.tokens_per_sample']  # one must hold
#     includes: [adapters, optimizers]         # entries that are read as well
#     keys:
#       sequence_length: run.tokens_per_sample # copies the value
#       recompute: {full: run.remat}           # this value, where the condition holds
#       sharding: {'zero{1}': 'zero=([123])'}  # {1} is the pattern's group; {count} the items in a value such as 0,1,2
#     defaults:
#       framework: fsdp                        # unless a file says otherwise
#
# In a condition, a holds where that key is on, and !a where it is missing, false, 0, -1, none or auto. a|b holds where
# either is on, a=PATTERN where its value in lower case matches, a>1 where it is above 1, and a & b where both hold.
# (program) is the command without its flags, and $name a variable of its environment.
trainers:
  ms-swift-megatron:
    title: Megatron-SWIFT
    signs:
      - '(program)=(.* )?(megatron |swift\.cli\._megatron\.)(sft|pt|rlhf)\b.*'
      - 'model & tuner_type|train_type & global_batch_size'
      - 'model & max_length & tensor_model_parallel_size|pipeline_model_parallel_size|expert_model_parallel_size|train_iters'
    includes: [swift-task, megatron]
    keys:
      sequence_length: max_length
      epochs: [max_epochs, num_train_epochs]
      save_every: save_steps
      keep: save_total_limit
    defaults:
      model_name: [mcore_model, load]
      method: full
      replica_batch: 1
      global_batch: 16
      sharding: zero1
      recompute: selective

  ms-swift:
    title: ms-swift
    signs: ['(program)=(.* )?swift[ .](cli\.)?(sft|pt|rlhf)\b.*', 'model & tuner_type|train_type']
    includes: [swift-task, hf-trainer]
    keys:
      replica_batch: batch_size
      sharding: {'zero{1}': 'deepspeed=zero([123])(_offload)?', none: deepspeed=zero0, zero3: fsdp=fsdp2}
      offload: {all: deepspeed=zero3_offload, optimizer: deepspeed=zero2_offload}
      recompute: {full: fsdp=fsdp2}
      save_mode: {sharded: fsdp=fsdp2}
    defaults:
      # Version 2 named a whole model here, and later ones only a family.
      model_name: ['model_type=.*\db.* & !model|model_id_or_path']
      method: lora
      replica_batch: 1
      least_batch: 16
      stack: {untuned: '!torch_compile'}
      recompute: {full: '!gradient_checkpointing=false'}

  swift-task:
    keys:
      model_name: [model, model_id_or_path]
      job_nodes: $nnodes
      gpus_per_node: $nproc_per_node
      objective:
        '{1}': ['rlhf_type=(dpo|simpo|orpo|grpo)', '(program)=.*(?:swift|megatron)[ .](?:cli\.)?(sft)\b.*']
        pretrain: '(program)=.*(swift|megatron)[ .](cli\.)?pt\b.*'
      method: {'{1}': 'tuner_type|train_type|sft_type=(full|lora)'}
      lora_rank: lora_rank
      frozen_bits: {4: quant_bits=4}
      frozen_precision: {fp8: quant_method=fp8}
      samples_per_prompt: num_generations
      prompt_limit: ['max_length & rlhf_type=grpo']
      response_limit: max_completion_length
    defaults:
      job_nodes: {1: '!$nnodes & $nproc_per_node'}
      objective: {dpo: '!rlhf_type & (program)=.* rlhf\b.*', sft: 'model|model_type & !rlhf_type & !(program)=.* rlhf\b.*'}
      lora_rank: 8
    warnings:
      objective-unknown: 'rlhf_type=(?!dpo|simpo|orpo|grpo).+'
    understood: 'quant_method=bnb'

  axolotl:
    title: axolotl
    signs: ['(program)=(.* )?axolotl(\.cli\.| )train\b.*', 'base_model & sequence_len|micro_batch_size|datasets|adapter']
    includes: [hf-trainer]
    keys:
      model_name: base_model
      sequence_length: sequence_len
      replica_batch: micro_batch_size
      epochs: num_epochs
      packing: {true: sample_packing}
      objective: {'{1}': 'rl=(dpo|simpo|orpo|grpo)', dpo: rl=ipo, pretrain: pretraining_dataset}
      method: {'{1}': 'adapter=(q?lora)'}
      lora_targets: {all: lora_target_linear}
      fused_loss: {true: ['liger_fused_linear_cross_entropy|cut_cross_entropy|chunked_cross_entropy', 'plugins=.*cutcrossentropy.*']}
      activation_offload: {true: 'gradient_checkpointing=offload.*|unsloth'}
      tp: tensor_parallel_size
      cp: [context_parallel_size, sequence_parallel_degree]
      sharding: {hsdp: 'dp_replicate_size>1 & dp_shard_size>1'}
      data_shards: dp_shard_size
      framework: {fsdp: dp_shard_size>1}
      samples_per_prompt: trl.num_generations
      response_limit: trl.max_completion_length
    defaults:
      objective: sft
      method: full
      sequence_length: {512: '!sequence_len & base_model'}
      stack: {untuned: '!torch_compile'}
      recompute: {none: '!gradient_checkpointing & base_model'}
    warnings:
      objective-unknown: 'rl=(?!dpo|ipo|simpo|orpo|grpo).+'

  openrlhf:
    title: OpenRLHF
    signs: ['(program)=.*openrlhf\b.*', 'pretrain & micro_train_batch_size', 'ds.zero_stage']
    includes: {openrlhf-engine: ['', ds]}
    keys:
      model_name: [model.model_name_or_path, actor.model_name_or_path, pretrain]
      sequence_length: [data.max_len, max_len]
      global_batch: [train.batch_size, train_batch_size]
      replica_batch: [train.micro_batch_size, micro_train_batch_size]
      epochs: [train.max_epochs, max_epochs]
      objective:
        pretrain: pretrain_mode|model.pretrain_mode_enable
        '{1}': '(program)=.*train_(sft|dpo)\b.*'
        grpo: 'advantage_estimator|algo.advantage.estimator=group_norm|dr_grpo'
      recompute: {full: 'gradient_checkpointing|model.gradient_checkpointing_enable|actor.gradient_checkpointing_enable'}
      optimizer: {muon: optim=muon, adamw: optim=adam}
      save_every: [ckpt.save_steps, save_steps]
      keep: [ckpt.max_num, max_ckpt_num]
      checkpoint_folder: [ckpt.path, ckpt_path]
      job_nodes: [actor.num_nodes, actor_num_nodes]
      gpus_per_node: [actor.num_gpus_per_node, actor_num_gpus_per_node]
      prompts_per_step: [rollout.batch_size, rollout_batch_size]
      samples_per_prompt: [rollout.n_samples_per_prompt, n_samples_per_prompt]
      prompt_limit: prompt_max_len
      response_limit: [rollout.max_new_tokens, generate_max_len]
    defaults:
      framework: deepspeed
      sharding: zero2
      recompute: none
      global_batch: 128
      sequence_length: {2048: '!max_len & (program)=.*train_sft\b.*', 512: '!max_len & (program)=.*train_dpo\b.*'}
    warnings:
      objective-unknown: '(program)=.*train_(?!sft|dpo).* & !advantage_estimator|algo.advantage.estimator=group_norm|dr_grpo'

  openrlhf-engine:
    keys:
      sharding: {'zero{1}': 'zero_stage=([123])', none: zero_stage=0}
      offload: {optimizer: adam_offload}
      precision: {'{1}': 'param_dtype=(bf16|fp16)', bf16: bf16}
      method: {lora: 'lora.rank|lora_rank'}
      lora_rank: [lora.rank, lora_rank]
      frozen_bits: {4: load_in_4bit}
      fused_loss: {true: use_liger_kernel}
      kernels: {unfused: attn_implementation=eager}
      packing: {true: packing_samples}
      tp: [tensor_parallel_size, ds_tensor_parallel_size]
      cp: ring_attn_size

  verl:
    title: verl
    signs: [actor_rollout_ref]
    keys:
      model_name: actor_rollout_ref.model.path
      objective: {grpo: algorithm.adv_estimator=grpo}
      steps: trainer.total_training_steps
      job_nodes: trainer.nnodes
      gpus_per_node: trainer.n_gpus_per_node
      prompts_per_step: data.train_batch_size
      samples_per_prompt: actor_rollout_ref.rollout.n
      prompt_limit: data.max_prompt_length
      response_limit: data.max_response_length
      method: {lora: actor_rollout_ref.model.lora_rank}
      lora_rank: actor_rollout_ref.model.lora_rank
      framework: {megatron: actor_rollout_ref.actor.strategy=megatron}
      recompute: {full: actor_rollout_ref.model.enable_gradient_checkpointing}
      fused_loss: {true: actor_rollout_ref.model.use_fused_kernels}
      cp: actor_rollout_ref.actor.ulysses_sequence_parallel_size
      save_every: trainer.save_freq
    defaults:
      stack: {untuned: '!actor_rollout_ref.actor.megatron'}
    warnings:
      objective-unknown: ['algorithm.adv_estimator=(?!grpo$).+', 'critic.model.path & !algorithm.adv_estimator']

  verl-sft:
    title: verl
    signs: ['(program)=.*verl\.trainer\.\w*sft_trainer.*', model.partial_pretrain]
    includes: {adapters: model}
    keys:
      model_name: [model.partial_pretrain, model.path]
      sequence_length: data.max_length
      global_batch: data.train_batch_size
      replica_batch: data.micro_batch_size_per_gpu
      steps: trainer.total_training_steps
      epochs: trainer.total_epochs
      method: {full: model.lora_rank=0}
      fused_loss: {true: model.use_fused_kernels}
      recompute: {full: model.enable_gradient_checkpointing, none: model.enable_gradient_checkpointing=false}
      cp: [ulysses_sequence_parallel_size, engine.ulysses_sequence_parallel_size]
      save_every: trainer.save_freq
      checkpoint_folder: trainer.default_local_dir
    defaults:
      objective: sft
      framework: {fsdp: '!engine=megatron'}
      stack: {untuned: '!engine=megatron'}
      global_batch: 256
      sequence_length: 1024

  torchtune:
    title: torchtune
    signs: ['(program)=(.* )?tune run\b.*', 'model._component_']
    includes: [adapters, optimizers]
    keys:
      model_name: {'{1}': 'model._component_=.*\.(?:q?lora_)?(\w+)'}
      sequence_length: [tokenizer.max_seq_len, dataset.max_seq_len]
      replica_batch: batch_size
      accumulation: gradient_accumulation_steps
      epochs: epochs
      steps: ['max_steps_per_epoch & epochs=1']
      packing: {true: dataset.packed}
      objective: {dpo: ['loss._component_=.*dpoloss', '(program)=.*_dpo_.*'], simpo: 'loss._component_=.*simpoloss'}
      method: {'{1}': 'model._component_=.*\.(q?lora)_\w+'}
      lora_rank: model.lora_rank
      lora_targets: {all: model.apply_lora_to_mlp, attention: 'model.lora_attn_modules'}
      frozen_bits: {4: model.quantize_base}
      fused_loss: {true: 'loss._component_=.*(chunked|linearcrossentropy).*'}
      precision: {fp8: enable_fp8_training, bf16: dtype=bf16}
      stack: {tuned: 'compile|compile.model=true'}
      tp: tensor_parallel_dim
      cp: context_parallel_dim
      sharding: {hsdp: data_parallel_replicate_dim>1, zero2: fsdp_reshard_after_forward=false}
      data_shards: data_parallel_shard_dim
      offload: {all: fsdp_cpu_offload}
      recompute: {full: enable_activation_checkpointing, '{1}': 'ac_mode=(full|selective)'}
      activation_offload: {true: enable_activation_offloading}
      save_every: save_every_n_steps
      named_config: ['config & (program)']
      checkpoint_folder: output_dir
    defaults:
      objective: sft
      framework: fsdp
      sharding: zero3
      stack: {untuned: '!compile & model'}
      recompute: {none: '!enable_activation_checkpointing & model'}
      # It keeps no 32-bit copy of anything.
      optimizer: {adamw-16bit: dtype=bf16}
    understood: 'tensor_parallel_plan._component_|parallelize_plan._component_=.*'

  automodel:
    title: NeMo Automodel
    signs: ['step_scheduler', 'model._target_=nemo_automodel.*', '(program)=(.* )?automodel\b.*']
    includes: [optimizers]
    keys:
      model_name: [model.pretrained_model_name_or_path, model.config.pretrained_model_name_or_path]
      sequence_length: [packed_sequence.packed_sequence_size, dataset.seq_length, dataset.seq_len]
      global_batch: step_scheduler.global_batch_size
      replica_batch: [step_scheduler.local_batch_size, dataloader.batch_size]
      accumulation: step_scheduler.grad_acc_steps
      micro_batch: ['distributed.pipeline.pp_microbatch_size|autopipeline.pp_microbatch_size & distributed.pp_size>1']
      steps: step_scheduler.max_steps
      epochs: step_scheduler.num_epochs
      method: {lora: peft}
      lora_rank: peft.dim
      lora_targets: {all: 'peft.match_all_linear', attention: 'peft.target_modules=(\S*[qkvo]_proj ?)+'}
      frozen_bits: {4: quantization.load_in_4bit}
      fused_loss: {true: 'loss_fn._target_=.*(fusedlinear|chunked)crossentropy'}
      routing: {balanced: model.backend.fake_balanced_gate}
      precision: {fp8: fp8.enabled}
      replicas: distributed.dp_size
      tp: distributed.tp_size
      pp: distributed.pp_size
      cp: distributed.cp_size
      ep: distributed.ep_size
      sharding: {none: ['distributed.strategy=ddp', 'distributed._target_=.*ddpmanager'], hsdp: distributed.dp_replicate_size>1}
      recompute: {full: 'distributed.activation_checkpointing|distributed_config.activation_checkpointing|parallelizer.activation_checkpointing'}
      job_nodes: slurm.nodes
      gpus_per_node: slurm.ntasks_per_node
      save_every: step_scheduler.ckpt_every_steps
      checkpoint_folder: checkpoint.checkpoint_dir
    defaults:
      objective: {pretrain: 'model._target_=.*from_config', sft: 'model.pretrained_model_name_or_path'}
      framework: fsdp
      sharding: zero3
      recompute: {none: '!distributed.activation_checkpointing & model & distributed'}
    warnings:
      saves-off: checkpoint.enabled=false
    understood: 'peft._target_=.*'

  nanotron:
    title: nanotron
    signs: ['tokens.micro_batch_size|tokens.sequence_length|tokens.train_steps', 'parallelism.dp & model.model_config']
    includes: {shape: model.model_config}
    keys:
      framework: {nanotron: tokens|parallelism}
      sequence_length: tokens.sequence_length
      replica_batch: tokens.micro_batch_size
      accumulation: tokens.batch_accumulation_per_replica
      steps: tokens.train_steps
      precision: {bf16: model.dtype=bfloat16, fp16: model.dtype=float16}
      replicas: parallelism.dp
      tp: parallelism.tp
      pp: parallelism.pp
      cp: parallelism.context_parallel_size
      ep: parallelism.expert_parallel_size
      sharding: {zero1: optimizer.zero_stage=1, none: optimizer.zero_stage=0}
      recompute: {full: parallelism.recompute_layer}
      save_every: checkpoints.checkpoint_interval
      checkpoint_folder: checkpoints.checkpoints_path
    defaults:
      gated_mlp: true
      recompute: none

  # HyperPod's launcher scripts override a recipe's keys under this prefix.
  hyperpod-launcher:
    title: HyperPod's launcher
    signs: ['recipes.trainer|recipes.model|recipes.training_config']
    includes: {hyperpod-recipe-2: recipes, hyperpod-recipe-1: recipes}
    keys:
      instance: [instance_type, cluster.instance_type]

  hyperpod-recipe-2:
    title: HyperPod's recipes
    signs: [training_config.training_args]
    includes:
      lightning: ''
      hyperpod-arguments: training_config.training_args
      peft: training_config.model_config.peft_config
      fsdp: training_config.training_args.strategy.fsdp_config
    keys:
      model_name: training_config.model_config.model_name_or_path

  hyperpod-arguments:
    keys:
      global_batch: train_batch_size
      replica_batch: micro_train_batch_size
      sequence_length: max_len
      epochs: max_epochs
      packing: {true: packing_samples}
      objective: {'{1}': 'trainer_type=(sft|dpo)'}
      recompute: {full: gradient_checkpointing}
      cp: ring_attn_size>1
      save_every: save_steps
      keep: max_ckpt_num
    warnings:
      batch-global: train_batch_size

  hyperpod-recipe-1:
    title: HyperPod's recipes
    signs: [model.train_batch_size]
    includes: {lightning: '', fsdp: model, shape: model, optimizers: model}
    keys:
      model_name: model.hf_model_name_or_path
      replica_batch: model.train_batch_size
      sequence_length: model.max_context_width
      objective: {sft: model.do_finetune}
      activation_offload: {true: model.offload_activations}
      tp: model.tensor_model_parallel_degree
      cp: model.context_parallel_degree
      ep: model.expert_model_parallel_degree
    defaults:
      framework: fsdp
      accumulation: 1
    warnings:
      batch-per-gpu: model.train_batch_size
    understood: model.precision=bf16

  nemo:
    title: NeMo
    signs: ['trainer & model.global_batch_size|data.global_batch_size']
    includes: {lightning: '', megatron: [model, model.data, model.config, data, strategy, optim.config]}
    defaults:
      platform: {hyperpod-eks: 'run.model_type=.*checkpointless.*'}
    warnings:
      checkpointless: 'run.model_type=.*checkpointless.*'

  lightning:
    keys:
      job_nodes: trainer.num_nodes
      gpus_per_node: trainer.devices
      steps: trainer.max_steps
      precision: {fp8: 'model.fp8|plugins.fp8', bf16: 'trainer.precision|plugins.precision=bf16.*', fp16: 'trainer.precision|plugins.precision=16.*'}
      method: {qlora: 'model.peft.peft_type|model.peft.peft_scheme=.*qlora.*', lora: 'model.peft.peft_type|model.peft.peft_scheme|peft._target_=.*lora.*'}
      lora_rank: [model.peft.rank, model.peft.lora_tuning.adapter_dim, peft.dim]
      keep: [exp_manager.checkpoint_callback_params.save_top_k, log.ckpt.save_top_k]
      save_every:
        - 'exp_manager.checkpoint_callback_params.every_n_train_steps & !exp_manager.checkpoint_callback_params.save_top_k=0'
        - 'log.ckpt.every_n_train_steps & !log.ckpt.save_top_k=0'
        - 'trainer.val_check_interval=\d+ & exp_manager.checkpoint_callback_params.save_top_k|log.ckpt.save_top_k'
    defaults:
      model_name: [run.name]
    warnings:
      saves-off: 'exp_manager.checkpoint_callback_params.save_top_k|log.ckpt.save_top_k=0'

  torchtitan:
    title: torchtitan
    signs: ['model.flavor|training.seq_len|training.local_batch_size|training.steps', '(program)=.*torchtitan\b.*']
    includes: {torchtitan-degrees: [parallelism, training, experimental], optimizers: ''}
    keys:
      model_name: {'{model.name}-{model.flavor}': model.flavor}
      framework: {fsdp: 'model|training'}
      sequence_length: training.seq_len
      steps: training.steps
      global_batch: training.global_batch_size
      replica_batch: [training.local_batch_size, training.batch_size]
      precision: {fp8: ['float8.enable_float8_linear', 'model.converters=.*float8.*']}
      optimizer: {adamw-16bit: training.dtype=bfloat16}
      routing: {balanced: 'debug.moe_force_load_balance|training.debug_moe_force_load_balance'}
      stack: {tuned: ['training.compile', 'compile.enable & !compile.components=(?!.*model).*']}
      offload: {all: training.enable_cpu_offload}
      recompute: {'{1}': 'activation_checkpoint.mode=(none|selective|full)'}
      save_every: ['checkpoint.interval & checkpoint.enable|checkpoint.enable_checkpoint & !checkpoint.interval_type=seconds']
      save_seconds: ['checkpoint.interval & checkpoint.enable|checkpoint.enable_checkpoint & checkpoint.interval_type=seconds']
      save_mode:
        async: 'checkpoint.async_mode=async.* & checkpoint.enable|checkpoint.enable_checkpoint'
        sharded: checkpoint.enable|checkpoint.enable_checkpoint
      keep: ['checkpoint.keep_latest_k & checkpoint.enable|checkpoint.enable_checkpoint']
      gpus_per_node: $ngpu
      named_config: ['job.config_file=.*\.toml']
    defaults:
      model_name: [model.hf_assets_path]
      precision: bf16
      sharding: zero3
      stack: {untuned: ['!training.compile|compile.enable & model.flavor', 'compile.components & compile.enable']}
    warnings:
      saves-off: '!checkpoint.enable|checkpoint.enable_checkpoint & model.flavor'

  torchtitan-degrees:
    keys:
      tp: tensor_parallel_degree
      pp: pipeline_parallel_degree
      cp: context_parallel_degree
      ep: expert_parallel_degree
      micro_batch: ['pipeline_parallel_microbatch_size & pipeline_parallel_degree>1']
      sharding: {none: data_parallel_shard_degree=1, hsdp: data_parallel_replicate_degree>1, zero2: fsdp_reshard_after_forward=never}
      data_shards: data_parallel_shard_degree
    defaults:
      micro_batch: {1: '!pipeline_parallel_microbatch_size & pipeline_parallel_degree>1'}
    understood: fsdp_reshard_after_forward=default

  megatron:
    title: Megatron
    signs:
      - 'tensor_model_parallel_size|pipeline_model_parallel_size|train_iters|train_samples'
      - 'micro_batch_size & num_layers|seq_length|global_batch_size'
    includes: [shape, optimizers]
    keys:
      sequence_length: [seq_length, encoder_seq_length]
      global_batch: global_batch_size
      replica_batch: micro_batch_size
      steps: train_iters
      samples: train_samples
      tokens: train_tokens
      precision: {fp8: 'fp8_format|fp8_hybrid|fp8', bf16: bf16, fp16: fp16}
      optimizer: {adamw-16bit: 'exp_avg_dtype=[bf]+p?16 & exp_avg_sq_dtype=[bf]+p?16 & use_precision_aware_optimizer'}
      activation_offload: {true: 'cpu_offloading|fine_grained_activation_offloading'}
      frozen_precision: {fp8: 'fp8_param_gather|fp8_param|fp8_params'}
      routing: {balanced: moe_router_force_load_balancing}
      tp: tensor_model_parallel_size
      pp: pipeline_model_parallel_size
      vp: [virtual_pipeline_model_parallel_size, num_virtual_stages_per_pipeline_rank]
      layers_per_chunk: num_layers_per_virtual_pipeline_stage
      cp: context_parallel_size
      ep: expert_model_parallel_size
      sharding: {zero1: ['use_distributed_optimizer', 'optim.name=.*distributed.*', 'zero_stage=1']}
      offload: {optimizer: optimizer_cpu_offload}
      recompute:
        '{1}': 'recompute_granularity|activations_checkpoint_granularity=(none|selective|full)'
        selective: recompute_activations
        full: checkpoint_activations
      save_every: save_interval
      save_mode: {async: 'async_save|ckpt_async_save'}
      checkpoint_folder: save
      tied_embeddings: {false: untie_embeddings_and_output_weights}
    defaults:
      framework: megatron
      recompute: {none: '!recompute_granularity & num_layers'}
      tied_embeddings: {true: '!share_embeddings_and_output_weights=false & !activation & num_layers'}
      gated_mlp: {false: '!swiglu & num_layers'}
    understood:
      - 'recompute_method|activations_checkpoint_method=uniform'
      - 'recompute_method|activations_checkpoint_method=.* & !recompute_granularity|activations_checkpoint_granularity'
      - 'recompute_num_layers|activations_checkpoint_num_layers=1'
      - 'fp8_format|fp8=hybrid|e4m3'

  shape:
    keys:
      layers: [num_hidden_layers, num_layers]
      hidden: [hidden_size, hidden_width]
      ffn: [intermediate_size, ffn_hidden_size]
      heads: [num_attention_heads, num_heads]
      # On Megatron's command line, the groups count only with their switch.
      kv_heads: [num_key_value_heads, 'num_query_groups & !(program)', 'num_query_groups & group_query_attention']
      head_dim: [head_dim, kv_channels]
      vocab: [vocab_size, padded_vocab_size]
      experts: [num_experts, num_moe_experts, 'num_local_experts & !moe=false']
      experts_per_token: [moe_router_topk, num_experts_per_tok]
      expert_ffn: [moe_ffn_hidden_size, moe_intermediate_size]
      shared_expert_ffn: moe_shared_expert_intermediate_size
      gated_mlp: {true: ['swiglu', 'activation=.*glu', 'model_type=(llama|mistral|mixtral|qwen).*']}
      tied_embeddings: {true: 'tie_word_embeddings|share_embeddings_and_output_weights'}

  accelerate:
    title: accelerate
    signs: ['distributed_type|compute_environment']
    includes: {accelerate-launch: ['', deepspeed_config, parallelism_config], fsdp: fsdp_config}
    keys:
      framework: {'{1}': 'distributed_type=(fsdp|deepspeed)'}
      sharding: {none: distributed_type=multi_gpu}
    warnings:
      unknown-setting: 'distributed_type=(?!(fsdp|deepspeed|multi_gpu|no)$).+'

  accelerate-launch:
    keys:
      job_nodes: num_machines
      processes: num_processes
      accumulation: gradient_accumulation_steps
      precision: {'{1}': 'mixed_precision=(bf16|fp16|fp8)'}
      framework: {deepspeed: use_deepspeed, fsdp: use_fsdp}
      sharding: {'zero{1}': 'zero_stage=([123])', none: zero_stage=0, hsdp: parallelism_config_dp_replicate_size>1}
      data_shards: ['parallelism_config_dp_shard_size & parallelism_config_dp_replicate_size>1']
      offload: {all: 'offload_param_device=cpu|nvme', optimizer: 'offload_optimizer_device=cpu|nvme'}
      tp: parallelism_config_tp_size
      cp: parallelism_config_cp_size
      named_config: [deepspeed_config_file]

  deepspeed:
    title: DeepSpeed
    signs: ['zero_optimization|train_micro_batch_size_per_gpu|bf16.enabled|fp16.enabled']
    includes: [optimizers]
    keys:
      global_batch: train_batch_size
      replica_batch: train_micro_batch_size_per_gpu
      accumulation: gradient_accumulation_steps
      precision: {bf16: bf16.enabled, fp16: fp16.enabled}
      tp: tensor_parallel.autotp_size
      sharding: {'zero{1}': 'zero_optimization.stage=([123])', none: ['zero_optimization.stage=0', '!zero_optimization.stage=.+']}
      shard_group: zero_optimization.mics_shard_size
      offload:
        all: 'zero_optimization.offload_param.device=cpu|nvme'
        optimizer: ['zero_optimization.offload_optimizer.device=cpu|nvme', zero_optimization.cpu_offload]
    defaults:
      framework: deepspeed

  llama-factory:
    title: LLaMA-Factory
    signs: ['(program)=(.* )?(llamafactory-cli|lmf) train\b.*', 'finetuning_type|cutoff_len', 'stage & model_name_or_path']
    includes: [hf-trainer]
    keys:
      sequence_length: cutoff_len
      job_nodes: $nnodes
      gpus_per_node: $nproc_per_node
      objective: {'{1}': ['pref_loss|dpo_loss=(simpo|orpo) & stage=dpo', 'stage=(sft|dpo|orpo)'], pretrain: stage=pt}
      method: {'{1}': 'finetuning_type=(full|lora)'}
      optimizer: {muon: use_muon, adamw-16bit: pure_bf16}
      activation_offload: {true: use_unsloth_gc}
      packing: {true: neat_packing}
    defaults:
      objective: sft
      sequence_length: {2048: '!cutoff_len & model_name_or_path'}
      lora_rank: 8
      recompute: {full: '!disable_gradient_checkpointing', none: disable_gradient_checkpointing}
      method: {lora: '!finetuning_type & stage'}
    warnings:
      objective-unknown: 'stage=(?!(pt|sft|dpo|orpo)$).+'
    understood: 'quantization_method=bnb|bitsandbytes'

  aws-fsdp-sample:
    title: AWS's FSDP sample
    signs: [max_context_width]
    includes: [hf-trainer, shape]
    keys:
      sequence_length: max_context_width
      replica_batch: train_batch_size
      save_every: checkpoint_freq
      checkpoint_folder: checkpoint_dir
      activation_offload: {true: offload_activations}
    defaults:
      framework: fsdp
      stack: untuned
      sharding: zero3
      recompute: {none: activation_checkpointing=0, full: '!activation_checkpointing=0'}
      replica_batch: 2
      vocab: 50432

  # People's own scripts often keep the Trainer's arguments in blocks.
  hf-trainer-in-blocks:
    title: the Hugging Face Trainer
    signs:
      - 'training.per_device_train_batch_size|training_args.per_device_train_batch_size'
      - 'train.per_device_train_batch_size|trainer.per_device_train_batch_size'
    includes: {hf-trainer: [training, training_args, train, trainer, '', model, model_args, data, data_args]}

  # Also TRL, and the many scripts that are built on either. A command that fits no entry is read as this one.
  hf-trainer:
    title: the Hugging Face Trainer
    signs:
      - 'per_device_train_batch_size|model_name_or_path'
      - 'model_id|model_name|model_path & max_seq_length|max_seq_len|max_length|num_train_epochs|lora_r|learning_rate'
    includes: {adapters: '', optimizers: '', fsdp: [fsdp_config, ''], deepspeed: deepspeed, peft: [peft_config, lora_config, peft, lora]}
    keys:
      model_name:
        [model_name_or_path, pretrained_model_name_or_path, hf_model_name_or_path, base_model_name_or_path, model_id, model_name, model_path,
         base_model, base_model_id, base_model_name, hf_model_id, hf_model, pretrained_model, pretrained_model_name, model_checkpoint, model_dir,
         model]
      sequence_length: [max_seq_length, max_length, block_size, model_max_length, max_seq_len, seq_length, seq_len, sequence_length, max_sequence_length]
      replica_batch: [per_device_train_batch_size, per_gpu_train_batch_size, per_device_batch_size, batch_size_per_gpu]
      accumulation: [gradient_accumulation_steps, gradient_accumulation, grad_accum_steps, grad_accum, grad_acc_steps]
      steps: [max_steps, max_train_steps]
      epochs: num_train_epochs
      packing: {true: packing|padding_free}
      objective: {'{1}': ['loss_type|dpo_loss_type=(simpo|orpo)', 'stage=(sft|dpo)'], grpo: 'num_generations & !(program)=.*rloo.*'}
      samples_per_prompt: num_generations
      prompt_limit: max_prompt_length
      response_limit: max_completion_length
      precision: {fp8: fp8, bf16: bf16, fp16: fp16}
      fused_loss: {true: ['use_liger_kernel|enable_liger_kernel|use_liger|use_liger_loss', 'loss_type=chunked_nll']}
      activation_offload: {true: activation_offloading}
      kernels: {unfused: 'attn_implementation|attn_impl|flash_attn=eager|disabled'}
      framework: {deepspeed: 'deepspeed|deepspeed_config=(?!false|none).+'}
      stack: {tuned: torch_compile}
      cp: sequence_parallel_size
      recompute: {full: gradient_checkpointing|use_gradient_checkpointing}
      # Below 1, save_steps is a share of the run.
      save_every: ['save_steps & !save_steps=0?\.\d+ & !save_strategy=(?!steps).+']
      keep: save_total_limit
      checkpoint_folder: [output_dir]
      named_config: ['deepspeed=.*\.json', 'deepspeed_config=.*\.json', 'fsdp_config=.*\.(json|ya?ml)']
    defaults:
      objective:
        '{1}': '(program)=(?:.*[ _-])?(sft|dpo|simpo|orpo|grpo)(?:[ _.-].*)?'
        simpo: 'simpo_gamma|gamma_beta_ratio'
        dpo: 'beta|dpo_beta|pref_beta'
        sft: 'chat_template|packing|completion_only_loss|assistant_only_loss|dataset_text_field'
      precision: {bf16: 'torch_dtype|dtype=bfloat16', fp16: 'torch_dtype|dtype=float16'}
      stack: {untuned: '!torch_compile & per_device_train_batch_size|model_name_or_path|gradient_accumulation_steps|fsdp'}
      sharding: {'zero{1}': 'deepspeed|deepspeed_config=(?:.*[/_-])?(?:zero|z|stage|zero_stage)[_-]?([123])(?:[_.-][^/]*)?'}
      offload: {all: 'deepspeed=.*z(ero)?_?3[^/]*offload(?!_opt)[^/]*', optimizer: 'deepspeed=.*offload[^/]*'}
      recompute:
        none: ['gradient_checkpointing=false', no_gradient_checkpointing, '!gradient_checkpointing & per_device_train_batch_size & !(program)=trl .*']
        full: '(program)=trl .*'
      save_mode: {full: 'fsdp'}
    warnings:
      objective-unknown: '(program)=(?:.*[ _-])?(ppo|kto|cpo|reward|gkd|rloo)(?:[ _.-].*)? & !loss_type=simpo'
      save-interval: ['save_strategy=(?!steps).+', 'save_steps=0?\.\d+', saves_per_epoch]
      checkpoints-pile-up: 'save_steps & !save_total_limit'

  peft:
    title: PEFT
    signs: ['peft_type & r']
    includes: [adapters]
    keys:
      model_name: base_model_name_or_path
      method: {lora: peft_type=lora}
      lora_rank: [r, rank]
    defaults:
      method: {lora: 'r|rank & !enabled|enable=false', full: 'enabled|enable=false'}

  adapters:
    keys:
      method:
        lora: 'use_peft|use_lora|use_peft_lora|lora_enable|lora=true|1'
        qlora: 'use_qlora|q_lora|qlora'
        full: ['use_peft|use_lora|use_peft_lora|lora_enable|lora=false', 'no_use_peft|no_use_lora', 'lora_r|lora_rank=0']
      lora_rank: [lora_r, lora_rank]
      lora_targets:
        attention: 'lora_target_modules|target_modules|lora_target=(\[?[qkvo]+_proj[\], ]*)+'
        all: 'lora_target_modules|target_modules|lora_target=all(.linear)?|.*(up|down)_proj.*'
      frozen_bits:
        4:
          - 'load_in_4bit|load_4bit|use_4bit|use_bnb_4bit|use_4bit_quantization'
          - 'quantization_config.load_in_4bit|quantization.load_in_4bit|bnb_config.load_in_4bit'
          - 'bits|quantization_bit|quantization|quantize=4|4.?bit|nf4|int4'
    defaults:
      # TRL asks for use_peft, but people's own scripts take these keys alone.
      frozen_bits: {4: 'bnb_4bit_quant_type|bnb_4bit_compute_dtype & lora_r|lora_rank & !load_in_4bit|use_4bit|use_4bit_quantization|use_bnb=false'}
      method: {qlora: '(program)=.*qlora.*', lora: ['lora_r|lora_rank|lora_alpha', '(program)=(.*[ _-])?lora[ _.-].*']}

  optimizers:
    keys:
      optimizer:
        adamw-8bit: 'optim|optimizer|optimizer._component_|optimizer._target_=(.*[._])?(paged_?)?adamw?(_bnb|_torch)?_?8bit'
        muon: 'optim|optimizer|optimizer.name|optimizer.type|optimizer._target_=(.*[._])?muon'
    understood: 'optim|optim.name|optimizer|optimizer.name|optimizer.type|optimizer._component_|optimizer._target_=(.*\.|fused_?|distributed_fused_)?adamw?(_torch|_hf|_apex)?(_fused|_32bit)?'

  # Also the file of the Trainer's --fsdp_config. FSDP1 numbers its strategies; FSDP2 has reshard_after_forward.
  fsdp:
    title: FSDP
    signs: ['fsdp_state_dict_type|fsdp_sharding_strategy|state_dict_type|reshard_after_forward|transformer_layer_cls_to_wrap|fsdp_transformer_layer_cls_to_wrap']
    keys:
      framework: {fsdp: 'fsdp|fsdp_version|fsdp_sharding_strategy|sharding_strategy|fsdp_state_dict_type|state_dict_type|reshard_after_forward'}
      sharding:
        hsdp: 'fsdp_sharding_strategy|sharding_strategy|fsdp_reshard_after_forward|reshard_after_forward|fsdp=.*hybrid.*|[45]'
        zero2: ['fsdp_sharding_strategy|sharding_strategy|fsdp_reshard_after_forward|reshard_after_forward|fsdp=.*shard_grad_op.*|2', 'fsdp_reshard_after_forward|reshard_after_forward=false']
        none: 'fsdp_sharding_strategy|sharding_strategy|fsdp=.*no_shard.*|3'
        zero3: ['fsdp_sharding_strategy|sharding_strategy|fsdp_reshard_after_forward|reshard_after_forward|fsdp=.*full.*|1', 'fsdp_reshard_after_forward|reshard_after_forward=true']
      shard_group: shard_degree
      offload: {all: ['fsdp_offload_params|offload_params|cpu_offload', 'fsdp=.*offload.*']}
      recompute: {full: 'fsdp_activation_checkpointing|activation_checkpointing'}
      save_mode:
        full: 'fsdp_state_dict_type|state_dict_type|$fsdp_state_dict_type=full_state_dict'
        sharded: 'fsdp_state_dict_type|state_dict_type|$fsdp_state_dict_type=(sharded|local)_state_dict'
    defaults:
      sharding: {zero3: ['fsdp=true', 'fsdp_version=2']}

  # Read from every command, after its trainer. $name is a variable of the command's environment.
  launcher:
    title: the launcher
    includes: [accelerate-launch]
    keys:
      job_nodes: [nnodes, num_nodes]
      gpus_per_node: ['nproc_per_node|nproc & !nproc_per_node|nproc=gpu', num_gpus]
    defaults:
      gpus_per_node: {'{count}': ['include=[\w.-]+:[\d,]+', '$cuda_visible_devices=[\d,]+']}
      job_nodes:
        1:
          - '!nnodes & (program)=(torchrun|tune run|python\S* torch\.distributed\.\w+)( [^$]*)? & nproc_per_node|nproc|standalone=.+'
          - '!hostfile & (program)=deepspeed [^$]* & num_gpus & !num_nodes'
          - 'include=localhost:[\d,]+'
          - '$cuda_visible_devices=[\d,]+ & (program)=(swift|llamafactory-cli|lmf|axolotl) [^$]* & !$nnodes|nnodes=.+'

# {value} is the value of the condition's first key.
warnings:
  batch-global: >-
    train_batch_size {value} is the global batch in this generation of recipes, not per GPU as in the first. More nodes do
    not enlarge it.
  batch-per-gpu: >-
    train_batch_size {value} is per GPU in this generation of recipes, and global in the next. Here the global batch grows
    with the nodes.
  checkpointless: >-
    uses checkpointless training. The scenario assumes ordinary recovery; state failures.restart once you have measured yours.
  checkpoints-pile-up: >-
    sets no save_total_limit, so every checkpoint is kept until the disk is full. The plan assumes that old ones are deleted.
  objective-unknown: >-
    trains with an objective that podplan does not model ({value}), so only a measured step time will plan it well.
  save-interval: >-
    does not save every so many steps, so a fault may lose much work. The plan searches an interval to use.
  saves-off: >-
    has checkpoints switched off, so one fault would lose the whole run. The plan searches an interval to use.
  unknown-setting: >-
    distributed_type is {value}, of which podplan reads no settings. It knows FSDP, DEEPSPEED and MULTI_GPU.

# A setting that is on and that no entry has read is named in the draft, if its name holds one of these...
matters:
  - batch|(^|_)[mg]?bsz?$|accum|grad_acc|seq(uence)?[_.]?len|max_len|cutoff|context_|ctx_len|^block_size|query_groups
  - (max|num|total|train|training)[_.]steps|iters|(train|max|total)_tokens|^(n_?|num_)?(nodes|gpus)$|world_size
  - parallel|shard|zero|fsdp|ulysses|ring_attn_size|(^|_)(tp|pp|cp|ep|dp)(_|$)|offload|checkpointing|(activations?|grad|gradient)_(checkpoint|ckpt)|recompute|remat
  - ^(bf|fp)16$|quant|\dbit|_bits?$|fp[48]|float8|int[48]|qat|dtype|precision|compile|liger|unsloth|deepspeed|^ds_(config|stage)|save_only_model
  - lora|peft|dora|adapter|tuner|(train|finetuning)_type|galore|apollo|badam|freeze|frozen|trainable|modules_to_save
  - optim(izer)?($|\.|_in_)|muon|experts|moe_layer|mtp|latent|mamba|hybrid|vllm|teacher|ref_model|precompute_ref|reference_free|reward_model|(^|_)vision|pixels
# ...and its whole path holds none of these.
harmless:
  - (^|[._])(eval|val|valid|validation|test|log|logging|wandb|lr|sched|scheduler|warmup|seed|ci|profiler?|scale_config|generation_cfg|schedule)([._]|$)
  - dropout|alpha|decay|amax|margin|overlap|bucket|prefetch|pin_memory|reentrant|wrap|ram_efficient|sync_module|orig_param|preprocess
  - ^(?!.*(teacher|reward_model|deepspeed|ds_config)).*_(path|dir|file|key|token)$
  - limit_all_gathers|stage3_|zero3_(init|save)|untested|multinode_launcher|ckpt_parallel|sequence_parallel$|async_tensor|fusion|_p2p_|sync_batch|fsdp_version
  - bnb_4bit_|loss_scale|(torch|pipeline|export|accum|reduce)_dtype|accumulate_(grad|allreduce)|callback_params\.model_parallel|fp8_interval|float8_all_gather|dynamic_scale|selective_ac_option|enable_checkpointing|_kwargs$
  - pad_to_|liger_(rope|rms|glu|swiglu|layer)|pretraining_tp|pp_engine|tp_(mode|linear|recompute)|tokenizer_max_length|every_n_
