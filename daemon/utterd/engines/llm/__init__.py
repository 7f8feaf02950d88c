"""What the engines that generate tokens share: transformers, sampling and the Mimi codec."""
